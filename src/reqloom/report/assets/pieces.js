// Small pieces that lists, panes and pages share.

import { firstOf, h, number } from "./dom.js";

/** @param {Content} text */
export const faint = (text) => h("span.subtitle", text);

/**
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {(row: Row) => Content} render
 */
export function part(title, rows, render, limit = 12) {
  const heading = h("h3", title, rows.length > 1 && h("span.total", number(rows.length)));
  return rows.length > 0 && h("section", heading, firstOf(rows, limit, render));
}

/** @param {Content[][]} pairs */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return (
    known.length > 0 &&
    h(
      "dl",
      known.map(([name, value]) => [h("dt", name), h("dd", value)]),
    )
  );
}

/** @param {string[][]} keys */
export function keyTable(keys) {
  /** @param {string} names */
  const keycaps = (names) => names.split(" ").map((name) => h("kbd", name));
  return h(
    "dl.keys",
    keys.map(([names, meaning]) => [h("dt", keycaps(names)), h("dd", meaning)]),
  );
}
