// Dragging and zooming a picture inside its frame.

import { number } from "./dom.js";

const ZOOM = { least: 0.04, most: 6, largestFit: 1.25, legible: 0.7, margin: 20 };

export class PanZoom {
  #x = 0;
  #y = 0;
  #scale = 1;
  #fitted = true;
  size = { width: 1, height: 1 };

  /**
   * `onpick` is called with the node under a click that was not the end of a drag.
   * @param {HTMLElement} frame
   * @param {HTMLElement} sheet
   * @param {{ onpick: (node: Element) => void, onzoom: (scale: number) => void }} listeners
   */
  constructor(frame, sheet, { onpick, onzoom }) {
    this.frame = frame;
    this.sheet = sheet;
    this.onzoom = onzoom;
    frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#onPress(event, onpick));
    new ResizeObserver(() => this.#fitted && this.fit()).observe(frame);
  }

  fit() {
    const [width, height] = [this.frame.clientWidth, this.frame.clientHeight];
    /** @type {(outer: number, inner: number) => number} */
    const room = (outer, inner) => (outer - 2 * ZOOM.margin) / inner;
    const scale = Math.min(
      room(width, this.size.width),
      room(height, this.size.height),
      ZOOM.largestFit,
    );
    this.#scale = Math.max(scale, ZOOM.least);
    this.#move(
      (width - this.size.width * this.#scale) / 2,
      (height - this.size.height * this.#scale) / 2,
    );
    this.#fitted = true;
  }

  /** For a picture that has been drawn again: the reader's own zoom is kept. */
  refit() {
    if (this.#fitted) this.fit();
  }

  /** @param {number} factor */
  zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const scale = Math.min(Math.max(this.#scale * factor, ZOOM.least), ZOOM.most);
    const ratio = scale / this.#scale;
    this.#scale = scale;
    this.#move(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.#move(this.#x + x, this.#y + y);
  }

  /**
   * Bring a shape into view, and near enough to read.
   * @param {Element} shape
   */
  reveal(shape) {
    const tiny = this.#scale < ZOOM.legible / 1.6;
    if (tiny) this.zoom(ZOOM.legible / this.#scale);
    const [box, frame] = [shape.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const [x, y] = [
      (box.left + box.right) / 2 - frame.left,
      (box.top + box.bottom) / 2 - frame.top,
    ];
    const outside = x < 0 || y < 0 || x > frame.width || y > frame.height;
    if (!tiny && !outside) return;
    /**
     * Centred on the shape, as far as that leaves no empty room on one side of the picture.
     * @type {(centred: number, outer: number, inner: number) => number}
     */
    const offset = (centred, outer, inner) => {
      const spare = outer - inner * this.#scale;
      return spare > 0 ? spare / 2 : Math.min(ZOOM.margin, Math.max(spare - ZOOM.margin, centred));
    };
    this.#move(
      offset(this.#x + frame.width / 2 - x, frame.width, this.size.width),
      offset(this.#y + frame.height / 2 - y, frame.height, this.size.height),
    );
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #move(x, y) {
    [this.#x, this.#y, this.#fitted] = [x, y, false];
    this.sheet.style.transform = `translate(${x}px, ${y}px) scale(${this.#scale})`;
    this.onzoom(this.#scale);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    const frame = this.frame.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const factor = Math.exp(-Math.max(-60, Math.min(60, pixels)) * (event.ctrlKey ? 0.01 : 0.003));
    this.zoom(factor, event.clientX - frame.left, event.clientY - frame.top);
  }

  /**
   * @param {PointerEvent} press
   * @param {(node: Element) => void} onpick
   */
  #onPress(press, onpick) {
    if (press.button) return;
    const [x, y] = [this.#x, this.#y];
    const gesture = new AbortController();
    /** @type {(name: "pointermove" | "pointercancel" | "pointerup", handler: (event: PointerEvent) => void) => void} */
    const on = (name, handler) => addEventListener(name, handler, { signal: gesture.signal });
    let dragged = false;
    on("pointermove", (event) => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      dragged ||= Math.hypot(dx, dy) > 4;
      if (dragged) this.#move(x + dx, y + dy);
    });
    on("pointercancel", () => gesture.abort());
    on("pointerup", () => {
      gesture.abort();
      if (!dragged) onpick(/** @type {Element} */ (press.target));
    });
  }
}
