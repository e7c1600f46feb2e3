// What the page's script is given: a chart from `kit.assemble`, and the library that draws it.

type Setting = number | string | boolean;
type Pair = [number, number];

interface Binding {
  input: "range" | "select" | "checkbox";
  name: string;
  min: number;
  max: number;
  step: number;
  options?: Setting[];
  labels?: string[];
}

interface Param {
  name: string;
  value?: unknown;
  expr?: string;
  bind?: Binding;
}

interface Position {
  scale: { domain: { expr: string }[]; type?: string };
  axis: { title: string | null };
}

interface Colouring {
  scale: { domain: (string | number)[]; range: string[] };
  legend?: { title: string } | null;
}

interface PanelSpec {
  title: string;
  width: number;
  height: number;
  /** The first layer has no data. It holds the axes and the legend. */
  layer: [
    { encoding: { x: Position; y: Position; color?: Colouring; fill?: Colouring; shape?: Colouring } },
    ...{ encoding: { color?: Colouring; fill?: Colouring; shape?: Colouring } }[],
  ];
}

interface DragSpec {
  panel: number;
  sets: string[];
  vertical: boolean;
}

interface ChartSpec {
  concat: PanelSpec[];
  params: Param[];
  config: object;
  datasets: object;
  usermeta: {
    name: string;
    readouts: string[];
    wide: string[];
    play: string | null;
    stops: string[];
    drags: DragSpec[];
    panels: { keep_shape: boolean; min_height: number }[];
  };
}

/** A mark or one of its items, in Vega's scene graph. */
interface Scene {
  role?: string;
  clip?: unknown;
  items?: Scene[];
  datum?: Record<string, unknown>;
  bounds: { x1: number; y1: number; x2: number; y2: number };
}

interface Margins {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface View {
  signal<T>(name: string): T;
  signal(name: string, value: unknown): View;
  scale(name: string): { (value: number): number; invert(pixel: number): number };
  scenegraph(): { root: { items: [{ items: Scene[] }] } };
  padding(margins: Margins): View;
  runAsync(): Promise<View>;
}

declare function vegaEmbed(box: HTMLElement, spec: object, options: object): Promise<{ view: View }>;
