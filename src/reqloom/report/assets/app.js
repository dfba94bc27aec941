// What the report and the review application each supply or add to.

import { h } from "./dom.js";
import { keyTable } from "./pieces.js";

export const READING_KEYS = [
  ["j k", "Next and previous in the list"],
  ["↑ ↓", "Move in a list or diagram, and Enter selects"],
  ["/", "Search"],
  ["+ - 0", "Zoom in, zoom out, fit"],
  ["w", "Diagram alone"],
];

/** @type {App} */
export const app = {
  pages: {},
  views: {},
  keys: {},
  tools: h(".tools"),
  help: () => [
    h("p", "Select a shape to see the words it came from, or a requirement to see what it became."),
    keyTable(READING_KEYS),
  ],
};
