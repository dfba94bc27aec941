// The frame of the page, and drawing it from the route.

import { app } from "./app.js";
import { DiagramPane } from "./diagram.js";
import { documentView } from "./document.js";
import { brand, debounced, fill, findAll, h, icon, iconButton, instead, number } from "./dom.js";
import { elementsView } from "./elements.js";
import { findingsView } from "./findings.js";
import { keepingFocus, REGION } from "./focus.js";
import { inspect } from "./inspector.js";
import { LazyList } from "./lazy-list.js";
import { model } from "./model.js";
import { successorOf } from "./nearest.js";
import { blockPage } from "./pages/block.js";
import { overviewPage } from "./pages/overview.js";
import { listenForPrinting, printView } from "./print.js";
import {
  ALL_ROWS,
  currentDiagram,
  currentPage,
  followRoute,
  go,
  link,
  NOTHING_SELECTED,
  route,
  SELECTIONS,
  selection,
} from "./route.js";
import { RunPage } from "./run/page.js";
import { currentTable, TablePane, tablesView } from "./tables.js";

Object.assign(app.pages, { overview: overviewPage, block: blockPage, run: new RunPage() });
Object.assign(app.views, {
  document: documentView,
  elements: elementsView,
  tables: tablesView,
  findings: findingsView,
});
Object.assign(app.keys, {
  j: () => step(1),
  k: () => step(-1),
  "/": () => shell.search.select(),
  "+": () => canvasOnShow().view.zoom(1.25),
  "=": () => canvasOnShow().view.zoom(1.25),
  "-": () => canvasOnShow().view.zoom(0.8),
  0: () => canvasOnShow().view.fit(),
  w: () => shell.diagram.toggleWide(),
  Escape: () => currentPage() || go(NOTHING_SELECTED),
  "Control+p": printView,
});

const canvasOnShow = () => currentPage()?.canvas ?? shell.diagram.canvas;

/** @type {Shell} */
export const shell = { rows: [] };

export function start() {
  const oninput = debounced(120, () => go({ q: shell.search.value }, { replace: !currentPage() }));
  Object.assign(shell, {
    title: h(".title"),
    tabs: h("nav.views", { ...REGION, "aria-label": "Views" }),
    search: h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search",
      title: 'Words, "a phrase", * or /expression/',
      oninput,
    }),
    banner: h(".banners", { ...REGION, role: "status" }),
    overview: h("main.overview", REGION),
    filters: h(".filters"),
    summary: h(".summary"),
    list: new LazyList(h(".list")),
    diagram: new DiagramPane(),
    table: new TablePane(),
    inspector: h("aside.pane.inspector", { ...REGION, tabindex: 0, "aria-label": "Selection" }),
  });
  const side = h(
    "section.pane.side",
    { ...REGION, "aria-label": "List" },
    shell.filters,
    shell.summary,
    shell.list.node,
  );
  const middle = [shell.diagram.node, shell.table.node];
  shell.workspace = h("main.workspace", { tabindex: -1 }, side, middle, shell.inspector);
  const search = h("label.search", icon("search"), shell.search);
  const top = h(
    "header.top",
    brand(),
    shell.title,
    shell.tabs,
    h(".buttons", search, iconButton("print", "Print", printView), app.tools),
  );
  fill(document.getElementById("app"), top, shell.banner, shell.overview, shell.workspace);
  addEventListener("keydown", onKey);
  listenForPrinting();
  followRoute(render);
}

export function render() {
  if (!followRenamedDiagram()) keepingFocus(draw);
}

/** A correction that renames the diagram on show is no broken link. */
function followRenamedDiagram() {
  const former =
    model !== shell.model &&
    !model.bySlug.has(route.diagram) &&
    shell.model?.bySlug.get(route.diagram);
  if (former)
    go({ view: route.view, diagram: successorOf(former)?.slug ?? former.type }, { replace: true });
  return former;
}

function draw() {
  const view = app.views[route.view];
  fill(shell.title, model.title).title = model.title;
  fill(document.getElementById("marking"), model.marking);
  fill(
    shell.tabs,
    Object.entries({ overview: null, block: null, ...app.views, ...app.pages }).map(([name, v]) =>
      viewTab(name, v),
    ),
  );
  renderBanner();
  if (document.activeElement !== shell.search) shell.search.value = route.q ?? "";
  [shell.overview.hidden, shell.workspace.hidden] = [Boolean(view), !view];
  if (!view) return renderPage();
  const selected = selection();
  const subject = SELECTIONS.map((name) => route[name]).join();
  renderList(view, selected, subject !== shell.subject);
  renderMiddle(view === tablesView, selected);
  fill(shell.inspector, view.inspect?.() ?? inspect(selected));
  if (subject !== shell.subject) shell.inspector.scrollTop = 0;
  shell.subject = subject;
}

function renderPage() {
  const [content, place] = [currentPage().render(), `${route.view} ${route.block}`];
  const treeTop = shell.overview.querySelector(".tree")?.scrollTop ?? 0;
  if (content !== shell.overview.firstChild) fill(shell.overview, content);
  shell.overview.querySelector(".tree")?.scrollTo(0, treeTop);
  if (place !== shell.place) shell.overview.scrollTop = 0;
  shell.place = place;
}

/** @type {(tabular: boolean, selected: Selected) => unknown} */
function renderMiddle(tabular, selected) {
  [shell.diagram.node.hidden, shell.table.node.hidden] = [tabular, !tabular];
  shell.workspace.classList.toggle("tabular", tabular);
  if (!tabular) return shell.diagram.show(currentDiagram(), selected);
  shell.workspace.classList.remove("wide");
  shell.table.show(currentTable(), selected);
}

/** @type {(name: string, tab: Pick<Page, "title" | "total">) => HTMLElement} */
function viewTab(name, { title, total }) {
  /** @type {Changes} */
  const changes = { view: name, show: null, kind: null };
  const tab = link("", changes, title, total && h("span.total", number(total())));
  tab.dataset.focus = name;
  if (name === route.view) tab.setAttribute("aria-current", "page");
  return tab;
}

export function renderBanner() {
  fill(shell.banner, model.refining && refiningBanner(), app.banner?.());
}

function refiningBanner() {
  const reload = !model.reviewing && h("button", { onclick: () => location.reload() }, "Reload");
  return h(
    ".notice.warning",
    "This is the first, fast result, and a run is refining it. If that run was stopped, start it again.",
    reload,
  );
}

/** @type {(view: View<unknown>, selected: Selected, selectionMoved: boolean) => void} */
function renderList(view, selected, selectionMoved) {
  const query = JSON.stringify([route.view, ...Object.keys(ALL_ROWS).map((name) => route[name])]);
  const fresh = query !== shell.query;
  if (fresh || model !== shell.model) fill(shell.filters, view.filters());
  Object.assign(shell, { query, model, rows: view.rows() });
  const filtered = Object.keys(ALL_ROWS).some((name) => route[name]);
  const clear = filtered && link("", ALL_ROWS, "Clear");
  fill(
    shell.summary,
    h("span", view.summary(shell.rows)),
    clear,
    h(".spacer"),
    view.actions?.(shell.rows),
  );
  shell.list.show(
    shell.rows,
    (row, previous) => view.row(row, selected, previous),
    view.rowHeight,
    fresh,
  );
  const index = shell.rows.findIndex((row) => view.isSelected(row, selected));
  if (index >= 0 && (fresh || selectionMoved) && !selectionInSight()) shell.list.reveal(index);
}

function selectionInSight() {
  const frame = shell.list.node.getBoundingClientRect();
  return [...shell.list.node.querySelectorAll(".selected, .cited")].some((row) => {
    const box = row.getBoundingClientRect();
    return box.top >= frame.top && box.bottom <= frame.bottom;
  });
}

/** @param {number} by */
export function step(by) {
  const view = app.views[route.view];
  const rows = shell.rows.filter((row) => view?.destination?.(row));
  if (!rows.length) return;
  const selected = selection();
  const index = rows.findIndex((row) => view.isSelected(row, selected));
  const next = rows[Math.min(Math.max(index + by, 0), rows.length - 1)];
  const destination = view.destination(next);
  if (destination) go(destination(), { replace: true });
}

/**
 * From the search, the focus goes on to what was found.
 * @param {HTMLElement} field
 */
function leaveField(field) {
  const found =
    field === shell.search && !currentPage() && findAll(shell.list.node, "[tabindex='0']")[0];
  const region = /** @type {HTMLElement} */ (field.closest("[data-region]"));
  (found || region || findAll(document, "main:not([hidden])")[0]).focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (document.querySelector("dialog[open]")) return;
  if (target.matches("input, textarea")) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && target === shell.search);
    if (leaves) instead(() => leaveField(target))(event);
    return;
  }
  const chord = event.ctrlKey || event.metaKey ? `Control+${event.key}` : event.key;
  if (event.altKey || !Object.hasOwn(app.keys, chord)) return;
  event.preventDefault();
  app.keys[chord]();
}
