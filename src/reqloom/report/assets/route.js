// What is on show lives in the address after the #, so any view can be linked to and gone back to.

import { app } from "./app.js";
import { h } from "./dom.js";
import { diagramsOf, homesOf, model, passagesOf } from "./model.js";

export const SELECTIONS = ["item", "requirement", "finding", "question"];
/** @type {Changes} */
export const NOTHING_SELECTED = {
  item: null,
  requirement: null,
  finding: null,
  tie: null,
  question: null,
};
/** @type {Changes} */
export const ALL_ROWS = { q: null, section: null, show: null, kind: null };

/**
 * The names in the address that mean something to one view only.
 * @type {Record<string, string>}
 */
const OWNED_BY = { block: "block", machine: "run", replay: "run", question: "queue" };

/** @type {Record<string, string>} */
export let route = {};
let onRoute = () => {};

/**
 * Calls `listener` now, and whenever the address changes.
 * @param {() => void} listener
 */
export function followRoute(listener) {
  onRoute = listener;
  addEventListener("popstate", readRoute);
  readRoute();
}

function readRoute() {
  route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const owner = Object.keys(OWNED_BY).find((name) => route[name]);
  const selects = [...SELECTIONS, "diagram", "q"].some((name) => route[name]);
  route.view ??= OWNED_BY[owner] ?? (selects ? "document" : "overview");
  if (!Object.hasOwn({ ...app.pages, ...app.views }, route.view)) route.view = "overview";
  onRoute();
}

export const currentPage = () => app.pages[route.view];

/** @param {Changes} changes */
function hrefOf(changes) {
  const next = { ...route, ...changes };
  if (!changes.view && currentPage()) next.view = "document";
  for (const [name, view] of Object.entries(OWNED_BY)) if (next.view !== view) next[name] = null;
  return `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
}

/** @param {Changes} changes */
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hrefOf(changes));
  readRoute();
}

/**
 * A real link, so that it can be copied or opened in another tab.
 * @param {string} selector
 * @param {Destination} changes
 * @param {...Content} children
 */
export function link(selector, changes, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(typeof changes === "function" ? changes() : changes);
  };
  const href = hrefOf(typeof changes === "function" ? changes(true) : changes);
  return h(`a${selector}`, { href, onclick }, children);
}

/**
 * Selecting keeps the diagram if it shows the selection, and otherwise turns to one that does.
 * @type {(name: string, key: string, candidates: () => Diagram[]) => (brief?: boolean) => Changes}
 */
function selecting(name, key, candidates) {
  return (brief) => {
    const diagrams = brief ? [] : candidates();
    const stays = diagrams.some((diagram) => diagram.slug === route.diagram);
    const diagram = brief ? null : stays ? route.diagram : (diagrams[0]?.slug ?? route.diagram);
    return { ...NOTHING_SELECTED, [name]: key, diagram };
  };
}

/** @param {Diagram} diagram */
export const toDiagram = (diagram) => ({
  ...NOTHING_SELECTED,
  view: "document",
  diagram: diagram.slug,
});
/** @param {Item} item */
export const toItem = (item) => selecting("item", item.id, () => homesOf(item));
/** @param {Passage} passage */
export const toPassage = (passage) =>
  selecting("requirement", passage.key, () => diagramsOf(passage));
/** @param {Finding} finding */
export const toFinding = (finding) =>
  selecting("finding", finding.id, () => diagramsOfFinding(finding));

/** @param {Finding} finding */
function diagramsOfFinding(finding) {
  const items = finding.elements.map((id) => model.items.get(id)).filter(Boolean);
  const drawn = model.bySlug.get(finding.witness?.diagram);
  if (drawn) return [drawn];
  if (items.length) return homesOf(items[0]);
  return passagesOf(finding.requirements.slice(0, 3)).flatMap(diagramsOf);
}

/** @returns {Selected} */
export function selection() {
  const item = model.items.get(route.item);
  const passage = model.byKey.get(route.requirement);
  const finding = model.byFinding.get(route.finding);
  const concerned = finding?.elements.map((id) => model.items.get(id)).filter(Boolean);
  return {
    item,
    passage,
    finding,
    items: item ? [item] : (passage?.items ?? concerned ?? []),
    keys: new Set(item?.spans.keys() ?? finding?.requirements ?? (passage ? [passage.key] : [])),
  };
}

/** None where the address names one that the model lacks. */
export function currentDiagram() {
  if (model.bySlug.has(route.diagram)) return model.bySlug.get(route.diagram);
  if (route.diagram) return model.diagrams.find(({ type }) => type === route.diagram);
  const { item, passage, finding } = selection();
  const fitting = item
    ? homesOf(item)
    : passage
      ? diagramsOf(passage)
      : finding
        ? diagramsOfFinding(finding)
        : [];
  return fitting[0] ?? model.diagrams[0];
}
