// A list of any length, of which only the rows near the screen exist.

import { fill, h, number } from "./dom.js";
import { focusables, moveByArrows, oneTabStop } from "./focus.js";

const ROWS_IN_CHUNK = 25;

export class LazyList {
  /** @type {unknown[]} */
  #rows = [];
  /** @type {(row: unknown, previous: unknown) => HTMLElement} */
  #render;
  /** @type {Set<Element>} */
  #filled = new Set();
  #observer;

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
    moveByArrows(node);
    /** @type {IntersectionObserverCallback} */
    const onchange = (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!target.isConnected) continue;
        if (!isIntersecting) this.#empty(target);
        else if (!this.#filled.has(target)) this.#fill(target);
      }
    };
    this.#observer = new IntersectionObserver(onchange, { root: node, rootMargin: "900px" });
  }

  /**
   * Rows that were in view stay in view, unless `fromTop`.
   * @param {unknown[]} rows
   * @param {(row: unknown, previous: unknown) => HTMLElement} render
   * @param {number} rowHeight
   * @param {boolean} fromTop
   */
  show(rows, render, rowHeight, fromTop) {
    [this.#rows, this.#render] = [rows, render];
    const wanted = Math.ceil(rows.length / ROWS_IN_CHUNK);
    while (this.node.children.length > (fromTop ? 0 : wanted)) {
      this.#observer.unobserve(this.node.lastElementChild);
      this.#filled.delete(this.node.lastElementChild);
      this.node.lastElementChild.remove();
    }
    for (let index = this.node.children.length; index < wanted; index++) {
      const chunk = h("div", { "data-first": index * ROWS_IN_CHUNK });
      chunk.style.height = `${ROWS_IN_CHUNK * rowHeight}px`;
      this.node.append(chunk);
      this.#observer.observe(chunk);
      if (!index) this.#filled.add(chunk);
    }
    if (fromTop) this.node.scrollTop = 0;
    for (const chunk of this.#filled) this.#fill(chunk);
  }

  /** @param {number} index */
  reveal(index) {
    const at = Math.floor(index / ROWS_IN_CHUNK);
    for (const chunk of [...this.node.children].slice(Math.max(at - 1, 0), at + 2)) {
      if (!this.#filled.has(chunk)) this.#fill(chunk);
    }
    const row = this.node.children[at].children[index % ROWS_IN_CHUNK];
    const [box, frame] = [row.getBoundingClientRect(), this.node.getBoundingClientRect()];
    const far = box.top > frame.bottom + 80 || box.bottom < frame.top - 80;
    row.scrollIntoView({ block: far ? "center" : "nearest" });
  }

  /** @param {Element} chunk */
  #fill(chunk) {
    const first = Number(chunk.getAttribute("data-first"));
    const rows = this.#rows.slice(first, first + ROWS_IN_CHUNK);
    fill(
      chunk,
      rows.map((row, index) => this.#render(row, this.#rows[first + index - 1])),
    );
    chunk.removeAttribute("style");
    this.#filled.add(chunk);
    this.#chooseTabStop();
  }

  /** Two thousand rows must not lie between the filters and the diagram. */
  #chooseTabStop() {
    oneTabStop(focusables(this.node), this.node.querySelector("a.selected, .selected a"));
  }

  /** @param {Element} chunk */
  #empty(chunk) {
    if (chunk.contains(document.activeElement) || !this.#filled.delete(chunk)) return;
    chunk.setAttribute("style", `height: ${chunk.getBoundingClientRect().height}px`);
    chunk.replaceChildren();
    this.#chooseTabStop();
  }
}
