// The document, as a list beside the diagram.

import { count, h } from "./dom.js";
import { isOpen, isReturned, isReviewed, isUnmodelled, model, sectionName } from "./model.js";
import { markedBy, onPlainClick, passageBadges, passageLabel, passageText } from "./passage.js";
import { route, toPassage } from "./route.js";
import { attributesFound, filterChoice, passageFilter, sectionChoice } from "./search.js";

/** @type {Filters<Passage>} */
const DOCUMENT_FILTERS = {
  "": ["Whole document", () => true],
  requirements: ["Requirements only", (passage) => passage.role === "requirement"],
  unmodelled: ["Not modelled", isUnmodelled],
  findings: ["With findings", (passage) => passage.findings.some(isOpen)],
  unreviewed: ["Not reviewed", (passage) => passage.role === "requirement" && !isReviewed(passage)],
  changed: ["Changed since corrected", (passage) => isReturned(passage)],
  reviewed: ["Reviewed", (passage) => passage.role === "requirement" && isReviewed(passage)],
};

/** @type {View<Passage>} */
export const documentView = {
  title: "Document",
  rowHeight: 84,
  total: () => model.requirements.length,
  filters() {
    const options = Object.entries(DOCUMENT_FILTERS).map(([key, [text]]) => [key, text]);
    return [sectionChoice(), filterChoice("show", "Show", options)];
  },
  rows: () =>
    model.passages
      .filter((DOCUMENT_FILTERS[route.show] ?? DOCUMENT_FILTERS[""])[1])
      .filter(passageFilter()),
  summary: (rows) =>
    count(rows.filter((passage) => passage.role === "requirement").length, "requirement"),
  destination: toPassage,
  isSelected: (passage, selected) => selected.keys.has(passage.key),
  row(passage, selected, previous) {
    const state =
      passage === selected.passage ? "selected" : selected.keys.has(passage.key) ? "cited" : "";
    return h(
      "div",
      passage.section !== previous?.section && h("h3.section", sectionName(passage.section)),
      h(
        ".row.passage",
        {
          class: `${state} ${passage.role}`,
          "data-key": passage.key,
          onclick: onPlainClick(toPassage(passage)),
        },
        h(
          ".row-head",
          passageLabel(passage),
          passage.step && h("span.place", `step ${passage.step}`),
          h(".spacer"),
          passageBadges(passage),
        ),
        passageText(passage, selected.passage ? [] : markedBy(selected)),
        attributesFound(passage).map((pair) => h("p.subtitle.found", pair.join(": "))),
      ),
    );
  },
};
