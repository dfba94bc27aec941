// Links to items and diagrams, as the panes and the pages show them.

import { h, icon } from "./dom.js";
import { itemLabel } from "./elements.js";
import { model, nameOf } from "./model.js";
import { currentDiagram, currentPage, link, route, toItem } from "./route.js";
import { DIAGRAM_TYPES, kindTag } from "./vocabulary.js";

/** @param {Item} item */
export const itemLink = (item) =>
  link(".entry", toItem(item), kindTag(item.kind), itemLabel(item), item.status && icon("check"));
/** @param {string} [id] */
export const elementLink = (id) => id && link("", toItem(model.items.get(id)), nameOf(id));

/** @param {Diagram} diagram */
export function diagramLink(diagram) {
  const tag = h("span.tag", { class: `hue-${diagram.type}` }, DIAGRAM_TYPES[diagram.type].short);
  const view = route.view === "tables" || currentPage() ? "elements" : route.view;
  const entry = link(".entry", { diagram: diagram.slug, view }, tag, h("span.label", diagram.name));
  entry.classList.toggle("current", !currentPage() && diagram === currentDiagram());
  return entry;
}
