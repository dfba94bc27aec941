// The tables: their list on the left, and the chosen one in place of the diagram.

import { count, fill, findAll, firstOf, h, number } from "./dom.js";
import { focusables, moveByArrows, oneTabStop, REGION } from "./focus.js";
import { model, passagesOf } from "./model.js";
import { goneNotice, nearest } from "./nearest.js";
import { go, link, NOTHING_SELECTED, route } from "./route.js";
import { matcher } from "./search.js";

const ROWS_AT_ONCE = 300;

/** @param {Table} table */
export const tableName = ({ title, subject }) => (subject ? `${title}: ${subject}` : title);
export const currentTable = () =>
  route.table ? model.tables.find((table) => table.slug === route.table) : model.tables[0];
/** @param {Table} table */
const toTable = (table) => () => ({ ...NOTHING_SELECTED, table: table.slug });

/** @param {Table} table */
export function matchingRows(table) {
  const matches = matcher(route.q);
  return table.rows.filter((row) =>
    matches(() => [...row.cells.map(([value]) => value), ...row.requirements].join(" ")),
  );
}

/** @type {View<Table>} */
export const tablesView = {
  title: "Tables",
  rowHeight: 42,
  total: () => model.tables.length,
  filters: () => [],
  rows: () => model.tables,
  summary: (tables) => count(tables.length, "table"),
  destination: toTable,
  isSelected: (table) => table === currentTable(),
  row(table) {
    const label = h("span.label", h("span.title", tableName(table)));
    const total = h("span.total", number(matchingRows(table).length));
    const row = link(".row.item", toTable(table), label, total);
    row.classList.toggle("selected", table === currentTable());
    return row;
  },
};

export class TablePane {
  node = h("section.pane.table", { ...REGION, hidden: true, "aria-label": "Table" });
  /** @type {{ table?: Table, q?: string }} */
  #shown = {};

  constructor() {
    moveByArrows(this.node);
  }

  /**
   * It is drawn again only when its rows change, so that selecting keeps the scroll position.
   * @param {Table} table
   * @param {Selected} selected
   */
  show(table, { item }) {
    if (table !== this.#shown.table || route.q !== this.#shown.q || !table) {
      const top = table?.slug === this.#shown.table?.slug ? this.node.scrollTop : 0;
      fill(this.node, table ? grid(table, matchingRows(table)) : h(".empty", whyNoTable()));
      oneTabStop(focusables(this.node));
      this.node.scrollTop = top;
      this.#shown = { table, q: route.q };
    }
    for (const part of findAll(this.node, "[data-id]"))
      part.classList.toggle("selected", part.dataset.id === item?.id);
  }
}

function whyNoTable() {
  const near = route.table && nearest(route.table, model.tables);
  if (!near) return h("p", "The text supports no table.");
  return goneNotice(`table “${route.table}”`, link("", toTable(near), tableName(near)));
}

/** @type {(table: Table, matching: TableRow[]) => HTMLElement} */
export function grid(table, matching) {
  const titles = [...table.columns, ...(table.matrix ? [] : ["Requirements"])];
  const head = h(
    "tr",
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  const rows = firstOf(matching, ROWS_AT_ONCE, (row) => gridRow(table, row));
  const attributes = { class: table.matrix && "matrix", "aria-label": tableName(table) };
  return h("table", attributes, h("thead", head), h("tbody", rows));
}

/** @type {(table: Table, row: TableRow) => HTMLElement} */
function gridRow(table, { cells, ids: [main], requirements, depth }) {
  /** @param {string} id */
  const select = (id) => ({ ...NOTHING_SELECTED, item: id });
  /** @type {(cell: TableRow["cells"][number], column: number) => HTMLElement} */
  const cell = ([value, id], column) => {
    const words = String(value);
    const kind = typeof value === "number" ? "number" : table.matrix && id === main && "own";
    const style = !column && depth && `padding-left: ${10 + 18 * depth}px`;
    const content = id && words ? link("", () => select(id), words) : words;
    return h("td", { class: kind, style, "data-id": table.matrix && id }, content);
  };
  /** @param {Passage} passage */
  const cite = (passage) =>
    link(".key", () => ({ ...NOTHING_SELECTED, requirement: passage.key }), passage.key);
  const cited = !table.matrix && h("td.cited", firstOf(passagesOf(requirements), 4, cite));
  /** @param {{ target: Element }} event */
  const onclick = (event) => event.target.closest("button") || go(select(main));
  return h("tr", { "data-id": !table.matrix && main, onclick }, cells.map(cell), cited);
}
