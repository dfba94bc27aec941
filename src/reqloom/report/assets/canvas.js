// One diagram that can be moved, zoomed and picked from, by pointer or by keys.

import { app } from "./app.js";
import { fill, findAll, h, iconButton, number } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { PanZoom } from "./pan-zoom.js";
import { makeSelectable, parsePicture, SHAPES, washBehind } from "./picture.js";

const PAN_PIXELS = 60;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Canvas {
  #sheet = h(".sheet");
  #frame = h(
    ".canvas",
    {
      tabindex: 0,
      role: "group",
      "aria-label": "Diagram: the arrows choose a shape, and pan with Shift",
    },
    this.#sheet,
  );
  #message = h(".empty.overlay", { hidden: true, role: "status" });
  #percent = h("span.percent");
  /** @type {{ slug?: string, svg?: string, subject?: string }} */
  #shown = {};
  #turn = 0;
  /** @type {Element} It is in view already, and must not move from under the pointer. */
  #picked;
  #onpick;
  node = h(".stage", this.#frame, this.#message);

  /** @param {(shape: DOMStringMap, slug: string) => void} onpick */
  constructor(onpick) {
    this.#onpick = onpick;
    this.view = new PanZoom(this.#frame, this.#sheet, {
      onpick: (node) => this.#pick(node),
      onzoom: (scale) => fill(this.#percent, `${Math.round(scale * 100)}%`),
    });
    this.#frame.addEventListener("keydown", (event) => this.#onKey(event));
    this.zoomTools = [
      iconButton("minus", "Zoom out (-)", () => this.view.zoom(0.8)),
      this.#percent,
      iconButton("plus", "Zoom in (+)", () => this.view.zoom(1.25)),
      iconButton("fit", "Fit (0)", () => this.view.fit()),
    ];
  }

  /**
   * Resolves to whether it is now on show: a later call or a fault may have come first.
   * @param {Diagram} diagram
   */
  async show(diagram) {
    const turn = ++this.#turn;
    try {
      const svg = await app.picture(diagram);
      if (turn !== this.#turn) return false;
      [this.#message.hidden, this.#frame.hidden] = [true, false];
      if (svg !== this.#shown.svg) keepingFocus(() => this.#draw(diagram, svg));
      return true;
    } catch (error) {
      if (turn === this.#turn) this.say(h("p", error.message));
      return false;
    }
  }

  /** @param {Content} content What stands in place of a diagram. */
  say(content) {
    this.#turn++;
    this.#shown = {};
    fill(this.#sheet);
    fill(this.#message, content);
    [this.#message.hidden, this.#frame.hidden] = [false, true];
  }

  /**
   * The first shape that is wholly lit comes into view, unless `subject` is the same as before.
   * @param {(shape: DOMStringMap) => string | false} lighting Gives "lit", "incidental" or false.
   * @param {string} subject
   */
  light(lighting, subject) {
    for (const old of findAll(this.#sheet, ".wash")) old.remove();
    for (const shape of findAll(this.#sheet, SHAPES)) {
      const light = lighting(shape.dataset);
      shape.classList.toggle("lit", Boolean(light));
      shape.classList.toggle("incidental", light === "incidental");
    }
    const lit = findAll(this.#sheet, ".lit:not(.incidental)");
    lit.filter((shape) => !shape.matches(":has(> :not(text))")).forEach(washBehind);
    const first = lit[0] ?? this.#sheet.querySelector(".lit");
    if (first && subject !== this.#shown.subject && !this.#picked?.matches(".lit"))
      this.view.reveal(first);
    [this.#shown.subject, this.#picked] = [subject, undefined];
  }

  /** @param {string} id */
  draws(id) {
    return Boolean(this.#sheet.querySelector(`[data-id="${CSS.escape(id)}"]`));
  }

  save() {
    if (!this.#shown.svg) return;
    const href = URL.createObjectURL(new Blob([this.#shown.svg], { type: "image/svg+xml" }));
    h("a", { href, download: `${this.#shown.slug}.svg` }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * @param {Diagram} diagram
   * @param {string} text
   */
  #draw(diagram, text) {
    const svg = parsePicture(diagram, text);
    makeSelectable(svg);
    fill(this.#sheet, svg);
    const { width, height } = svg.viewBox.baseVal;
    this.view.size = { width, height };
    const redrawn = diagram.slug === this.#shown.slug;
    if (redrawn) this.view.refit();
    else this.view.fit();
    this.#shown = { slug: diagram.slug, svg: text, subject: redrawn ? this.#shown.subject : null };
  }

  /** @param {Element} node */
  #pick(node) {
    const shape = /** @type {SVGElement} */ (node.closest(SHAPES));
    getSelection().removeAllRanges();
    this.#picked = shape;
    this.#onpick(shape?.dataset ?? {}, this.#shown.slug);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [x, y] = ARROWS[event.key] ?? [];
    if (event.key === "Enter") this.#pick(document.activeElement);
    else if (x === undefined || event.altKey) return;
    else if (event.shiftKey) this.view.pan(-x * PAN_PIXELS, -y * PAN_PIXELS);
    else this.#focusNext(x + y);
    event.preventDefault();
  }

  /** @param {number} by */
  #focusNext(by) {
    const shapes = findAll(this.#sheet, "[role=link]");
    const at = shapes.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const start = shapes.find((shape) => shape.matches(".lit")) ?? shapes[0];
    const next = at < 0 ? start : shapes.at((at + by) % shapes.length);
    if (!next) return;
    next.focus({ preventScroll: true });
    this.view.reveal(next);
  }
}
