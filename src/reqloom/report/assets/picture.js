// A diagram's SVG, made ready to be pointed at.

import { app } from "./app.js";
import { fill, findAll, h } from "./dom.js";
import { model, nameOf, titleOf } from "./model.js";
import { faint } from "./pieces.js";
import { DIAGRAM_TYPES, kindName } from "./vocabulary.js";

export const SHAPES = "[data-id], [data-requirement]";

/**
 * @param {Diagram} diagram
 * @param {string} text
 */
export function parsePicture(diagram, text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
  svg.setAttribute("role", "img");
  svg.ariaLabel = `${DIAGRAM_TYPES[diagram.type].name} diagram: ${diagram.name}`;
  return svg;
}

/**
 * Gives each shape a name and a place for the focus, and each line a width that can be hit.
 * @param {SVGSVGElement} svg
 */
export function makeSelectable(svg) {
  svg.setAttribute("role", "group");
  for (const shape of findAll(svg, SHAPES)) {
    shape.setAttribute("role", "link");
    shape.tabIndex = -1;
    // Its own words are its name, where it has any.
    shape.setAttribute(
      shape.textContent ? "aria-description" : "aria-label",
      shapeName(shape.dataset),
    );
  }
  for (const line of findAll(svg, "line, path[fill=none]").filter((it) => it.closest(SHAPES))) {
    const twin = /** @type {SVGElement} */ (line.cloneNode());
    for (const name of ["style", "role", "tabindex", "aria-label"]) twin.removeAttribute(name);
    twin.classList.add("grip");
    line.before(twin);
  }
}

/** @param {DOMStringMap} shape */
function shapeName({ id, requirement, tie }) {
  const item = model.items.get(id);
  if (item) return `${kindName(item.kind)}: ${titleOf(item)}`;
  if (!requirement) return "Shape";
  const other = model.items.has(tie) ? nameOf(tie) : tie;
  return tie ? `Arrow between ${other} and ${requirement}` : `Requirement ${requirement}`;
}

/**
 * Words with no outline of their own, such as a value, are marked as in the document.
 * @param {Element} words
 */
export function washBehind(words) {
  const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (words).getBBox();
  const wash = document.createElementNS(words.namespaceURI, "path");
  wash.setAttribute("d", `M${x - 2} ${y}h${width + 4}v${height}h${-width - 4}z`);
  wash.classList.add("wash");
  words.before(wash);
}

/**
 * A whole diagram in the flow of a page. `drawn` settles when it is there.
 * @param {Diagram} diagram
 */
export function stillPicture(diagram) {
  const node = h(".still");
  const drawn = app.picture(diagram).then(
    (text) => {
      const svg = parsePicture(diagram, text);
      Object.assign(svg.style, { width: "", height: "", maxWidth: svg.style.width });
      fill(node, svg);
    },
    (error) => fill(node, faint(error.message)),
  );
  return { node, drawn };
}
