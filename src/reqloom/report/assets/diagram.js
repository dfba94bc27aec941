// The middle pane: choosing a diagram, and showing the selection in it.

import { app } from "./app.js";
import { choice, fill, findAll, h, iconButton } from "./dom.js";
import { diagramsOf, homesOf, isRelation, model } from "./model.js";
import { PanZoom } from "./pan-zoom.js";
import { go, link, NOTHING_SELECTED, route, selection } from "./route.js";
import { DIAGRAM_TYPES } from "./vocabulary.js";

export class DiagramPane {
  #tabs = h("nav.types", { "aria-label": "Diagram types" });
  #picker = h(".picker");
  #sheet = h(".sheet");
  #frame = h(".canvas", this.#sheet);
  #message = h(".empty.overlay", { hidden: true });
  #percent = h("span.percent");
  #shown = {};
  #turn = 0;

  constructor() {
    this.view = new PanZoom(this.#frame, this.#sheet, {
      onpick: (node) => this.#pick(node),
      onzoom: (scale) => fill(this.#percent, `${Math.round(scale * 100)}%`),
    });
    const tools = [
      iconButton("minus", "Zoom out (-)", () => this.view.zoom(0.8)),
      this.#percent,
      iconButton("plus", "Zoom in (+)", () => this.view.zoom(1.25)),
      iconButton("fit", "Fit (0)", () => this.view.fit()),
      iconButton("wide", "Hide or show the side panes (w)", () => this.toggleWide()),
      iconButton("download", "Save as SVG", () => this.#save()),
    ];
    const stage = h(".stage", this.#frame, this.#message);
    this.node = h("section.pane.diagram", this.#tabs, h(".toolbar", this.#picker, tools), stage);
  }

  toggleWide() {
    this.node.parentElement.classList.toggle("wide");
  }

  async show(diagram, selected) {
    const turn = ++this.#turn;
    this.#offer(diagram);
    if (!diagram) return this.#say(model.absent[route.diagram] ?? "The text supports no diagram.");
    try {
      const svg = await app.picture(diagram);
      if (turn !== this.#turn) return;
      this.#message.hidden = true;
      if (svg !== this.#shown.svg) this.#draw(diagram, svg);
      this.#highlight(selected);
    } catch (error) {
      if (turn === this.#turn) this.#say(error.message);
    }
  }

  #offer(current) {
    const ofType = (type) => model.diagrams.filter((diagram) => diagram.type === type);
    const { item, passage } = selection();
    const relevant = item ? homesOf(item) : passage ? diagramsOf(passage) : [];
    const tabs = Object.entries(DIAGRAM_TYPES).map(([type, { short }]) => {
      const diagrams = ofType(type);
      const first = relevant.find((diagram) => diagram.type === type) ?? diagrams[0];
      const tab = link(
        `.hue-${type}`,
        { diagram: first?.slug ?? type },
        short,
        diagrams.length > 1 && h("span.total", diagrams.length),
      );
      tab.classList.toggle("absent", !diagrams.length);
      if (type === (current?.type ?? route.diagram)) tab.setAttribute("aria-current", "page");
      return tab;
    });
    fill(this.#tabs, tabs);
    const siblings = ofType(current?.type);
    if (siblings.length < 2) return fill(this.#picker, h("h2", current?.name));
    const turnBy = (step) => () =>
      go({ diagram: siblings.at((siblings.indexOf(current) + step) % siblings.length).slug });
    const options = siblings.map((diagram) => [diagram.slug, diagram.name]);
    fill(
      this.#picker,
      choice("Diagram", options, current.slug, (slug) => go({ diagram: slug })),
      iconButton("previous", "Previous diagram", turnBy(-1)),
      h("span.percent", `${siblings.indexOf(current) + 1} of ${siblings.length}`),
      iconButton("next", "Next diagram", turnBy(1)),
    );
  }

  #say(text) {
    this.#shown = {};
    fill(this.#sheet);
    fill(this.#message, h("p", text)).hidden = false;
  }

  #draw(diagram, text) {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
    const { width, height } = svg.viewBox.baseVal;
    Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", `${DIAGRAM_TYPES[diagram.type].name} diagram: ${diagram.name}`);
    fill(this.#sheet, svg);
    widenLines(svg);
    this.view.size = { width, height };
    const redrawn = diagram.slug === this.#shown.slug;
    if (redrawn) this.view.refit();
    else this.view.fit();
    this.#shown = { slug: diagram.slug, svg: text, subject: redrawn ? this.#shown.subject : null };
  }

  #highlight({ item, passage, items }) {
    const ids = new Set(items.map(({ id }) => id));
    // A relation with no line of its own, such as a phenomenon's tie, is shown by its ends.
    const drawn = item && this.#sheet.querySelector(`[data-id="${CSS.escape(item.id)}"]`);
    if (item && isRelation(item) && !drawn) ids.add(item.source).add(item.target);
    // An item is shown by the flows that carry it, and a port by its connectors.
    if (["item", "port"].includes(item?.kind)) for (const { id } of item.relations) ids.add(id);
    const lit = [];
    for (const shape of findAll(this.#sheet, "[data-id], [data-requirement]")) {
      const on =
        ids.has(shape.dataset.id) ||
        (passage !== undefined && shape.dataset.requirement === passage.key);
      shape.classList.toggle("lit", on);
      // A requirement's subject is outlined only, so that what it says of it stands out.
      const incidental = !item && model.items.get(shape.dataset.id)?.spans.size > 1;
      shape.classList.toggle("incidental", incidental);
      if (on) lit[incidental ? "push" : "unshift"](shape);
    }
    for (const old of this.#sheet.querySelectorAll(".wash")) old.remove();
    lit.filter((shape) => !shape.matches(".incidental, :has(> :not(text))")).forEach(washBehind);
    const subject = item?.id ?? passage?.key ?? route.finding;
    if (lit.length && subject !== this.#shown.subject) this.view.reveal(lit[0]);
    this.#shown.subject = subject;
  }

  #pick(node) {
    const { id, requirement } = node.closest("[data-id], [data-requirement]")?.dataset ?? {};
    const item = model.items.has(id) ? id : null;
    this.#shown.subject = item ?? requirement;
    getSelection().removeAllRanges();
    go({
      ...NOTHING_SELECTED,
      diagram: this.#shown.slug,
      item,
      requirement: item ? null : requirement,
    });
  }

  #save() {
    if (!this.#shown.svg) return;
    const href = URL.createObjectURL(new Blob([this.#shown.svg], { type: "image/svg+xml" }));
    h("a", { href, download: `${this.#shown.slug}.svg` }).click();
    URL.revokeObjectURL(href);
  }
}

/** Words with no outline of their own, such as a value, are marked as in the document. */
function washBehind(words) {
  const { x, y, width, height } = words.getBBox();
  const wash = document.createElementNS(words.namespaceURI, "path");
  wash.setAttribute("d", `M${x - 2} ${y}h${width + 4}v${height}h${-width - 4}z`);
  wash.classList.add("wash");
  words.before(wash);
}

/** A line one pixel wide is hard to click, so each gets a wide, invisible twin. */
function widenLines(svg) {
  for (const line of svg.querySelectorAll(
    "[data-id] line, [data-id] path[fill=none], line[data-id], path[data-id][fill=none]",
  )) {
    const twin = line.cloneNode();
    for (const name of ["id", "style"]) twin.removeAttribute(name);
    twin.classList.add("grip");
    line.before(twin);
  }
}
