// Printing. The panes scroll and would be clipped, so paper gets a document of its own.

import { app } from "./app.js";
import { fill, h, unabridged } from "./dom.js";
import { findingRow } from "./findings.js";
import { inspect } from "./inspector.js";
import { model } from "./model.js";
import { coverage, leftOut } from "./pages/coverage.js";
import { firstScreen, overviewPage } from "./pages/overview.js";
import { listing } from "./pages/sections.js";
import { stillPicture } from "./picture.js";
import { currentDiagram, currentPage, route, selection } from "./route.js";
import { currentTable, grid, matchingRows, tableName, tablesView } from "./tables.js";
import { DIAGRAM_TYPES } from "./vocabulary.js";

/** A matrix wider than this goes on in another table. */
const COLUMNS_ON_PAPER = 8;
const printout = h(".printout");
let prepared = false;

export function listenForPrinting() {
  document.body.append(printout);
  addEventListener("beforeprint", () => prepared || layOut());
  addEventListener("afterprint", () => {
    prepared = false;
    fill(printout);
  });
}

/** Waits for the diagrams, which the review application has to draw first. */
export async function printView() {
  await layOut();
  prepared = true;
  print();
}

/** Resolves when every diagram is there. */
function layOut() {
  /** @type {Promise<unknown>[]} */
  const pending = [];
  const figure = (/** @type {Diagram} */ diagram) => {
    const { node, drawn } = stillPicture(diagram);
    pending.push(drawn);
    return h(
      "figure",
      h("h2", `${DIAGRAM_TYPES[diagram.type].name} diagram: ${diagram.name}`),
      node,
    );
  };
  const foot = h(".marking.foot", model.marking);
  fill(
    printout,
    foot,
    unabridged(() => onPaper(figure)),
  );
  return Promise.all(pending);
}

/**
 * The first page stands for the whole report. Any other view prints as itself.
 * @param {(diagram: Diagram) => HTMLElement} figure
 */
function onPaper(figure) {
  const [page, view] = [currentPage(), app.views[route.view]];
  if (page === overviewPage) {
    const findings = listing("Findings", model.findings, (finding) => findingRow(finding));
    return h(
      ".page",
      firstScreen(),
      coverage(),
      model.diagrams.map(figure),
      model.tables.map(tableOnPaper),
      findings,
      leftOut(),
    );
  }
  if (page) return page.printable?.() ?? page.render();
  const title = h("h1", model.title);
  if (view === tablesView) return h(".page", title, currentTable() && tableOnPaper(currentTable()));
  const [diagram, selected] = [currentDiagram(), selection()];
  const chosen = selected.item ?? selected.passage ?? selected.finding;
  const rows = view.rows();
  const list = rows.map((row, at) => view.row(row, selected, rows[at - 1]));
  return h(
    ".page",
    title,
    diagram && figure(diagram),
    chosen && h(".inspector", inspect(selected)),
    h("section", h("h2", view.title, h("span.total", view.summary(rows))), list),
  );
}

/** @param {Table} table */
function tableOnPaper(table) {
  const parts = table.matrix ? Math.ceil((table.columns.length - 1) / COLUMNS_ON_PAPER) : 1;
  return Array.from({ length: parts }, (_, part) => {
    /** @type {<Cell>(cells: Cell[]) => Cell[]} */
    const some = (cells) =>
      table.matrix
        ? [
            cells[0],
            ...cells.slice(1).slice(part * COLUMNS_ON_PAPER, (part + 1) * COLUMNS_ON_PAPER),
          ]
        : cells;
    const rows = matchingRows(table).map((row) => ({ ...row, cells: some(row.cells) }));
    const heading = h(
      "h2",
      tableName(table),
      parts > 1 && h("span.total", `${part + 1} of ${parts}`),
    );
    return h("section.table", heading, grid({ ...table, columns: some(table.columns) }, rows));
  });
}
