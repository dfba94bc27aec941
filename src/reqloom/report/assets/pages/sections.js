// The parts of which the scrolling pages are made.

import { firstOf, h, number } from "../dom.js";
import { faint } from "../pieces.js";
import { link, toItem, toPassage } from "../route.js";

/**
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {(row: Row) => Content} render
 */
export function listing(title, rows, render, limit = 8) {
  const heading = h("h2", title, h("span.total", number(rows.length)));
  return rows.length > 0 && h("section", heading, h(".card.table", firstOf(rows, limit, render)));
}

/**
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {(row: Row) => Content[]} cells
 */
export const tabulation = (title, rows, cells) =>
  listing(title, rows, (row) =>
    h(
      ".line",
      cells(row).map((cell) => h("div", cell)),
    ),
  );

/** @param {Passage} passage */
export const description = (passage) =>
  h(
    "p.about",
    passage.text,
    " ",
    link(".aside", toPassage(passage), passage.place.split(", ").at(-1)),
  );

/** @param {Item} state */
export const stateChip = (state) =>
  link(".chip.hue-state", toItem(state), state.name, state.initial && faint(" initial"));
