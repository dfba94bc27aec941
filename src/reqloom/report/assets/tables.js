// The tables: their list on the left, and the chosen one in place of the diagram.

import { count, fill, findAll, firstOf, h, number } from "./dom.js";
import { model, passagesOf } from "./model.js";
import { go, link, NOTHING_SELECTED, route } from "./route.js";
import { matcher } from "./search.js";

const ROWS_AT_ONCE = 300;

/** @param {Table} table */
const tableName = ({ title, subject }) => (subject ? `${title}: ${subject}` : title);
export const currentTable = () =>
  model.tables.find((table) => table.slug === route.table) ?? model.tables[0];
/** @param {Table} table */
const toTable = (table) => () => ({ ...NOTHING_SELECTED, table: table.slug });

/** @param {Table} table */
function matchingRows(table) {
  const matches = matcher(route.q);
  return table.rows.filter((row) =>
    matches(() => [...row.cells.map(([value]) => value), ...row.requirements].join(" ")),
  );
}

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
  node = h("section.pane.table", { hidden: true });
  #shown = {};

  /**
   * It is drawn again only when its rows change, so that selecting keeps the scroll position.
   * @param {Table} table
   * @param {Selected} selected
   */
  show(table, { item }) {
    if (table !== this.#shown.table || route.q !== this.#shown.q || !table) {
      const top = table?.slug === this.#shown.table?.slug ? this.node.scrollTop : 0;
      fill(this.node, table ? grid(table) : h(".empty", h("p", "The text supports no table.")));
      this.node.scrollTop = top;
      this.#shown = { table, q: route.q };
    }
    for (const part of findAll(this.node, "[data-id]"))
      part.classList.toggle("selected", part.dataset.id === item?.id);
  }
}

/** @param {Table} table */
function grid(table) {
  const titles = [...table.columns, ...(table.matrix ? [] : ["Requirements"])];
  const head = h(
    "tr",
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  const rows = firstOf(matchingRows(table), ROWS_AT_ONCE, (row) => gridRow(table, row));
  const attributes = { class: table.matrix && "matrix", "aria-label": tableName(table) };
  return h("table", attributes, h("thead", head), h("tbody", rows));
}

function gridRow(table, { cells, ids: [main], requirements, depth }) {
  const select = (id) => ({ ...NOTHING_SELECTED, item: id });
  const cell = ([value, id], column) => {
    const words = String(value);
    const kind = typeof value === "number" ? "number" : table.matrix && id === main && "own";
    const style = !column && depth && `padding-left: ${10 + 18 * depth}px`;
    const content = id && words ? link("", () => select(id), words) : words;
    return h("td", { class: kind, style, "data-id": table.matrix && id }, content);
  };
  const cite = (passage) =>
    link(".key", () => ({ ...NOTHING_SELECTED, requirement: passage.key }), passage.key);
  const cited = !table.matrix && h("td.cited", firstOf(passagesOf(requirements), 4, cite));
  const onclick = (event) => event.target.closest("button") || go(select(main));
  return h("tr", { "data-id": !table.matrix && main, onclick }, cells.map(cell), cited);
}
