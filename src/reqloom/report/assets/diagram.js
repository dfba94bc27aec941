// The middle pane: choosing a diagram, and showing the selection in it.

import { Canvas } from "./canvas.js";
import { choice, fill, h, iconButton, number } from "./dom.js";
import { keepingFocus, REGION } from "./focus.js";
import { diagramsOf, homesOf, isRelation, model } from "./model.js";
import { goneNotice, nearest } from "./nearest.js";
import { go, link, NOTHING_SELECTED, route } from "./route.js";
import { machineIn, runLink } from "./things.js";
import { DIAGRAM_TYPES } from "./vocabulary.js";

export class DiagramPane {
  #tabs = h("nav.types", { "aria-label": "Diagram types" });
  #picker = h(".picker");
  canvas = new Canvas(selectShape);

  constructor() {
    const tools = [
      this.canvas.zoomTools,
      iconButton("wide", "Hide or show the side panes (w)", () => this.toggleWide()),
      iconButton("download", "Save as SVG", () => this.canvas.save()),
    ];
    const toolbar = h(".toolbar", this.#picker, h(".buttons", tools));
    const attributes = { ...REGION, "aria-label": "Diagram" };
    this.node = h("section.pane.diagram", attributes, this.#tabs, toolbar, this.canvas.node);
  }

  toggleWide() {
    keepingFocus(() => this.node.parentElement.classList.toggle("wide"));
  }

  /**
   * @param {Diagram} diagram
   * @param {Selected} selected
   */
  async show(diagram, selected) {
    fill(this.#tabs, typeTabs(diagram, selected));
    fill(this.#picker, diagram && [diagramChoice(diagram), runLink(machineIn(diagram))]);
    if (!diagram) this.canvas.say(whyNoDiagram());
    else if (await this.canvas.show(diagram)) this.#highlight(selected);
  }

  /** @param {Selected} selected */
  #highlight({ item, passage, items, keys }) {
    const ids = new Set(items.map(({ id }) => id));
    // A relation with no line of its own, such as a phenomenon's tie, is shown by its ends.
    if (item && isRelation(item) && !this.canvas.draws(item.id))
      ids.add(item.source).add(item.target);
    // An item is shown by the flows that carry it, and a port by its connectors.
    if (["item", "port"].includes(item?.kind)) for (const { id } of item.relations) ids.add(id);
    this.canvas.light(
      ({ id, requirement, tie }) => {
        if (requirement) return !item && keys.has(requirement) && tie === route.tie && "lit";
        // A requirement's subject is outlined only, so that what it says of it stands out.
        return ids.has(id) && (!item && model.items.get(id).spans.size > 1 ? "incidental" : "lit");
      },
      item?.id ?? passage?.key ?? route.finding,
    );
  }
}

/** @type {(shape: DOMStringMap, slug: string) => void} */
function selectShape({ id, requirement, tie }, slug) {
  const item = model.items.has(id) ? id : null;
  go({ ...NOTHING_SELECTED, diagram: slug, item, requirement, tie });
}

/** @param {string} type */
const diagramsOfType = (type) => model.diagrams.filter((diagram) => diagram.type === type);

/** @type {(current: Diagram, selected: Selected) => Content} */
function typeTabs(current, { item, passage }) {
  const relevant = item ? homesOf(item) : passage ? diagramsOf(passage) : [];
  return Object.entries(DIAGRAM_TYPES).map(([type, { short }]) => {
    const diagrams = diagramsOfType(type);
    const first = relevant.find((diagram) => diagram.type === type) ?? diagrams[0];
    const total = diagrams.length > 1 && h("span.total", diagrams.length);
    const tab = link(`.hue-${type}`, { diagram: first?.slug ?? type }, short, total);
    tab.classList.toggle("absent", !diagrams.length);
    if (type === (current?.type ?? route.diagram)) tab.setAttribute("aria-current", "page");
    return tab;
  });
}

/** @param {Diagram} current */
function diagramChoice(current) {
  const siblings = diagramsOfType(current.type);
  if (siblings.length < 2) return h("h2", current.name);
  /** @param {number} step */
  const turnBy = (step) => () =>
    go({ diagram: siblings.at((siblings.indexOf(current) + step) % siblings.length).slug });
  const options = siblings.map((diagram) => [diagram.slug, diagram.name]);
  return [
    choice("Diagram", options, current.slug, (slug) => go({ diagram: slug })),
    iconButton("previous", "Previous diagram", turnBy(-1)),
    h("span.percent", `${siblings.indexOf(current) + 1} of ${siblings.length}`),
    iconButton("next", "Next diagram", turnBy(1)),
  ];
}

function whyNoDiagram() {
  if (!route.diagram || Object.hasOwn(model.absent, route.diagram))
    return h("p", model.absent[route.diagram] ?? "The text supports no diagram.");
  const near = nearest(route.diagram, model.diagrams);
  const name = near && `${DIAGRAM_TYPES[near.type].name} diagram: ${near.name}`;
  return goneNotice(`diagram “${route.diagram}”`, near && link("", { diagram: near.slug }, name));
}
