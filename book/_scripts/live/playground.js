// A playground's controls. Python holds the mathematics and draws each frame; this file
// sends it the settings and the points, and shows what comes back.
import { all, button, make, svgAddress } from "./dom.js";
import { python, Stopped } from "./python.js";
import { Status } from "./status.js";

/**
 * @typedef {{ name: string, label: string, value: string, options: string[] }} Control
 * @typedef {{ name: string, controls: Control[], actions: string[], points: boolean, box: number[] }} Facts
 * @typedef {{ svg: string, alt: string, box: number[] }} Panel
 * @typedef {{ panels: Panel[], readout: string, moving: boolean, state: object }} Frame
 */

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Playground {
  status = new Status();
  readout = make("p", { className: "playground-readout", role: "status" });
  cursor = make("span", { className: "playground-cursor" });
  at = [0.5, 0.5]; // the keyboard's cursor, as shares of the first panel's axes
  box = [0, 0, 1, 1];
  /** What the reader has made. It is kept here, so that it outlives the worker. */
  state = {};
  /** @type {object[]} */
  events = [];
  /** @type {AbortController | null} */
  running = null;
  paused = false;
  /** @type {HTMLImageElement[]} */
  images = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.facts = /** @type {Facts} */ (JSON.parse(root.dataset.facts ?? ""));
    this.inputs = this.facts.controls.map((control) => this.input(control));
    const labels = this.inputs.map((input, i) =>
      make("label", {}, this.facts.controls[i].label, input),
    );
    this.stopper = button("Stop", () => this.stop());
    this.stopper.ariaDisabled = "true";
    const buttons = [
      button("Run", () => this.send({ action: "Run" })),
      this.stopper,
      button("Reset", () => this.reset()),
      ...this.facts.actions.map((action) => button(action, () => this.send({ action }))),
    ];
    this.panels = all(".playground-panels", root.parentElement ?? root)[0];
    this.images = /** @type {HTMLImageElement[]} */ (all("img", this.panels));
    this.panels.after(this.readout);
    root.append(
      make("div", { className: "playground-controls" }, ...labels),
      make("div", { className: "live-bar" }, ...buttons, this.status.element),
    );
    if (this.facts.points) this.takePoints(this.images[0]);
  }

  /** @param {Control} control */
  input({ name, value, options }) {
    const input = options.length
      ? make("select", { name }, ...options.map((option) => new Option(option)))
      : make("input", { name, type: "text", spellcheck: false, autocapitalize: "off" });
    input.value = value;
    input.addEventListener("change", () => this.send({}));
    return input;
  }

  /** Points go where the reader clicks, or where the arrow keys have taken the cursor. @param {HTMLImageElement} image */
  takePoints(image) {
    const ariaLabel = "Your points. Arrow keys move the cursor, and Enter places a point.";
    const surface = make("div", {
      className: "playground-surface",
      tabIndex: 0,
      role: "application",
      ariaLabel,
    });
    image.replaceWith(surface);
    surface.append(image, this.cursor);
    this.box = this.facts.box;
    surface.onclick = (event) => {
      const { left, top, width, height } = image.getBoundingClientRect();
      const [x, y, across, down] = this.box;
      const at = [
        ((event.clientX - left) / width - x) / across,
        1 - ((event.clientY - top) / height - y) / down,
      ];
      if (at.every((share) => share >= 0 && share <= 1)) this.send({ at });
    };
    surface.onkeydown = (event) => {
      const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
      if (step) this.at = this.at.map((share, i) => Math.min(1, Math.max(0, share + step[i] / 20)));
      else if (event.key === "Enter" || event.key === " ") this.send({ at: this.at });
      else return;
      event.preventDefault();
      this.placeCursor();
    };
    this.placeCursor();
  }

  placeCursor() {
    const [x, y, across, down] = this.box;
    this.cursor.style.left = `${100 * (x + across * this.at[0])}%`;
    this.cursor.style.top = `${100 * (y + down * (1 - this.at[1]))}%`;
  }

  /** Between frames it is enough to ask for no more. Otherwise the worker must end. */
  stop() {
    this.paused = true;
    this.events = [];
    const running = this.running;
    setTimeout(() => this.paused && running === this.running && running?.abort(), 500);
  }

  reset() {
    this.inputs.forEach((input, i) => {
      input.value = this.facts.controls[i].value;
    });
    this.events = [];
    this.send({ action: "Reset" });
  }

  /** @param {object} event */
  async send(event) {
    this.events.push(event);
    this.paused = false;
    if (this.running) return;
    this.running = new AbortController();
    this.root.dataset.busy = "true";
    this.stopper.ariaDisabled = "false";
    try {
      let moving = false;
      while (this.events.length || (moving && !this.paused))
        moving = await this.frame(this.running.signal);
      this.status.say(moving ? "Stopped." : "");
    } catch (error) {
      this.status.say(error instanceof Stopped ? "Stopped." : /** @type {Error} */ (error).message);
    }
    this.running = null;
    this.stopper.ariaDisabled = "true";
    this.root.dataset.busy = "false";
  }

  /** @param {AbortSignal} signal */
  async frame(signal) {
    const { loading } = this.status;
    const pace = new Promise((resolve) => setTimeout(resolve, 40));
    const reply = await python.inTurn(signal, { loading }, () => {
      const settings = Object.fromEntries(this.inputs.map((input) => [input.name, input.value]));
      const request = { settings, state: this.state, events: this.events.splice(0) };
      return python.call("play", [this.facts.name, JSON.stringify(request)], { loading });
    });
    const frame = /** @type {Frame} */ (JSON.parse(reply));
    this.state = frame.state;
    this.readout.ariaLive = frame.moving ? "off" : "polite";
    this.readout.textContent = frame.readout;
    frame.panels.forEach(({ svg, alt }, i) => {
      Object.assign(this.images[i], { src: svgAddress(svg), alt });
    });
    this.box = frame.panels[0]?.box ?? this.box;
    this.root.parentElement?.classList.add("playground-started");
    this.status.say(frame.moving ? "Running…" : "");
    if (frame.moving) await pace;
    return frame.moving;
  }
}

export function startPlaygrounds() {
  for (const root of all(".playground")) new Playground(root);
}
