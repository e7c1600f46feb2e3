// A panel is a Vega view, drawn at the size that there is room for and never shrunk.
// Its title, axis titles and legend are HTML, which wraps where a canvas would clip.
import { allowGrowth, growAxes, marginsOf } from "./axes.js";
import { element, part } from "./elements.js";

const SCREEN_SHARE = 0.69; // the most that panels and readouts take; the rest is for controls
const GAPS = 16; // pixels between the rows of panels and the readouts
const LOWEST = 70; // pixels: no plot is flatter
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} outline from -1 to 1, as `legends.py` draws it @param {string} colour */
function key(outline, colour) {
  const svg = document.createElementNS(SVG, "svg");
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.classList.add("experiment-key");
  svg.setAttribute("viewBox", "-1 -0.5 2 1");
  path.setAttribute("d", outline);
  path.setAttribute("fill", colour);
  return svg;
}

/** @param {PanelSpec} spec */
function legendOf({ layer: [frame, ...marks] }) {
  const { domain = [], range = [] } = frame.encoding.color?.scale ?? {};
  const outlines = frame.encoding.shape?.scale.range ?? [];
  const keys = domain.map((name, i) =>
    element("span", {}, key(`${outlines[i]}`, `${range[i]}`), `${name}`),
  );
  for (const { fill } of marks.map((mark) => mark.encoding)) {
    if (!fill?.legend) continue;
    const [low, high] = fill.scale.domain.map((end) => `${end}`.replace("-", "−"));
    const bar = element("span", { className: "experiment-bar" });
    bar.style.background = `linear-gradient(to right, ${fill.scale.range})`;
    keys.push(element("span", {}, `${fill.legend.title}: ${low}`, bar, `${high}`));
  }
  return part("legend", ...keys);
}

export class Panel {
  /** @param {PanelSpec} spec @param {ChartSpec["usermeta"]["panels"][number]} shape */
  constructor(spec, shape) {
    this.spec = spec;
    this.shape = shape;
    this.axes = spec.layer[0].encoding;
    this.margins = { left: 0, right: 0, top: 0, bottom: 0 };
    this.height = spec.height; // what the page has room for
    this.plot = part("plot");
    this.up = part("y-title", this.axes.y.axis.title ?? "");
    this.body = part("body", this.up, this.plot);
    this.across = part("x-title", this.axes.x.axis.title ?? "");
    this.box = part("panel", part("title", spec.title), this.body, this.across, legendOf(spec));
  }

  /** Its view, once `embed` has made it. @returns {View} */
  get view() {
    return Reflect.get(this.plot, "view");
  }

  /** @param {ChartSpec} chart */
  async embed({ params, datasets, config }) {
    const { x, y } = this.axes;
    x.axis.title = y.axis.title = null;
    for (const { encoding } of this.spec.layer) {
      const { color, fill, shape } = encoding;
      for (const channel of [color, fill, shape]) if (channel) channel.legend = null;
    }
    const font = getComputedStyle(this.box).fontFamily;
    const spec = {
      ...this.spec,
      title: undefined,
      description: this.spec.title,
      autosize: "none",
      datasets,
      params: [...allowGrowth("x", x), ...allowGrowth("y", y)],
      config: { ...config, font, aria: false },
    };
    // The parameters join after Vega-Lite has compiled, or it would copy their large tables.
    const signals = params.map(({ name, value, expr }) => ({ name, value, update: expr }));
    /** @param {{signals?: object[]}} made */
    const patch = (made) => ({ ...made, signals: [...signals, ...(made.signals ?? [])] });
    const options = { mode: "vega-lite", renderer: "canvas", actions: false, patch };
    const extras = { tooltip: false, hover: false, defaultStyle: false };
    const { view } = await vegaEmbed(this.plot, spec, { ...options, ...extras });
    Object.assign(this.plot, { view, role: "img", ariaRoleDescription: null });
    this.margins = marginsOf(view);
  }

  /** The height of everything but the plot. */
  get trimmings() {
    const { top, bottom } = this.margins;
    return this.box.offsetHeight - this.body.offsetHeight + top + bottom;
  }

  /** The plot's height when the panels are scaled by `zoom`. @param {number} zoom */
  heightAt(zoom) {
    return Math.floor(Math.max(LOWEST, this.shape.min_height, zoom * this.spec.height));
  }

  async resize() {
    const { left, right, top, bottom } = this.margins;
    const aspect = this.spec.width / this.spec.height;
    this.up.style.height = `${this.height + top + bottom}px`;
    const room = this.box.clientWidth - this.up.offsetWidth - left - right;
    const width = Math.floor(this.shape.keep_shape ? Math.min(room, this.height * aspect) : room);
    const height = this.shape.keep_shape ? Math.round(width / aspect) : this.height;
    this.up.style.height = `${height + top + bottom}px`;
    this.across.style.paddingLeft = `${this.up.offsetWidth + left - right}px`;
    await this.view
      .padding(this.margins)
      .signal("width", width)
      .signal("height", height)
      .runAsync();
  }

  /** @param {import("./controls.js").Control[]} controls */
  async draw(controls) {
    const { view, margins } = this;
    for (const { name, value } of controls) view.signal(name, value);
    await view.runAsync();
    if (growAxes(view, this.axes)) await view.runAsync();
    const { left, right } = marginsOf(view);
    if (left <= margins.left && right <= margins.right) return;
    margins.left = Math.max(left, margins.left);
    margins.right = Math.max(right, margins.right);
    await this.resize();
  }
}

/**
 * Sizes the panels so that all of them, and `others` pixels more, leave the controls some screen.
 * On a slide, they fill the height of `root` instead.
 * @param {Panel[]} panels @param {number} others @param {HTMLElement} root
 */
export async function fitPanels(panels, others, root) {
  // A notebook's frame is as tall as its contents, so there the window outside it counts.
  const { clientHeight } = (window.frameElement?.ownerDocument ?? document).documentElement;
  const tops = [...new Set(panels.map(({ box }) => box.offsetTop))];
  const rows = tops.map((top) => panels.filter(({ box }) => box.offsetTop === top));
  /** @param {number} zoom */
  const total = (zoom) =>
    rows
      .map((row) => Math.max(...row.map((panel) => panel.heightAt(zoom) + panel.trimmings)))
      .reduce((sum, height) => sum + height, others);
  const fills = getComputedStyle(root).getPropertyValue("--fills-its-box");
  const room = fills ? root.clientHeight - GAPS : SCREEN_SHARE * clientHeight;
  let zoom = fills ? 1.5 : 1;
  while (zoom > 0.2 && total(zoom) > room) zoom -= 0.02;
  for (const panel of panels) {
    panel.height = panel.heightAt(zoom);
    await panel.resize();
  }
}
