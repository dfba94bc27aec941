// What awaits a decision, least certain first.

import { h, number } from "../../report/assets/dom.js";
import { itemRow } from "../../report/assets/elements.js";
import { isPassage, model, returnedPassages } from "../../report/assets/model.js";
import { returnedBadge } from "../../report/assets/returned.js";
import { link, route, toItem, toPassage } from "../../report/assets/route.js";
import {
  filterChoice,
  itemFilter,
  kindChoice,
  passageFilter,
  sectionChoice,
} from "../../report/assets/search.js";
import { DIAGRAM_TYPES, KINDS } from "../../report/assets/vocabulary.js";
import { listButtons, undecided, withDependants } from "./actions.js";

const viewsOf = (item) =>
  item.diagrams.length ? item.diagrams.map(({ type }) => type) : [KINDS[item.kind]];
const isChosenView = (type) =>
  route.show === "sysml" ? type !== "problem" : !route.show || type === route.show;
const inView = (item) => viewsOf(item).some(isChosenView);

/** A block is listed under every view that shows it, but is not any one view's to reject. */
function neededElsewhere(item) {
  if (!route.show) return false;
  const foreign = (type) => type !== "requirement" && !isChosenView(type);
  return viewsOf(item).some(foreign) || !withDependants(item).every(inView);
}

export function passageSummary(passage) {
  return h("span.label", h("span.title", passage.key), h("span.subtitle", passage.text));
}

function returnedRow(passage, selected) {
  const row = link(".row.item", toPassage(passage), returnedBadge(), passageSummary(passage));
  row.classList.toggle("selected", passage === selected.passage);
  return row;
}

export const queueView = {
  title: "Queue",
  rowHeight: 48,
  total: () => undecided([...returnedPassages(), ...model.items.values()]).length,
  filters() {
    const types = Object.keys(DIAGRAM_TYPES).filter((type) => Object.values(KINDS).includes(type));
    const options = [
      ["", "All views"],
      ["sysml", "SysML only"],
      ...types.map((type) => [type, DIAGRAM_TYPES[type].short]),
    ];
    return [
      sectionChoice(),
      filterChoice("show", "View", options),
      kindChoice(undecided([...model.items.values()])),
    ];
  },
  rows() {
    // Of two that are equally sure, the one that fewer requirements support is the more doubtful.
    const byDoubt = (a, b) => a.confidence - b.confidence || a.spans.size - b.spans.size;
    const items = undecided([...model.items.values()])
      .filter(inView)
      .filter(itemFilter());
    const returned = route.show || route.kind ? [] : undecided(returnedPassages());
    return [...returned.filter(passageFilter()), ...items.sort(byDoubt)];
  },
  summary: (rows) => `${number(rows.length)} to review`,
  actions: (rows) => listButtons(rows, neededElsewhere),
  destination: (row) => (isPassage(row) ? toPassage(row) : toItem(row)),
  isSelected: (row, selected) => row === (selected.item ?? selected.passage),
  row: (row, selected) => (isPassage(row) ? returnedRow : itemRow)(row, selected),
};
