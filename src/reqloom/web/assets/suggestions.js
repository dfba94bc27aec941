// What the engine found too doubtful to put in the model, most believable first.

import { count } from "../../report/assets/dom.js";
import { itemRow } from "../../report/assets/elements.js";
import { model } from "../../report/assets/model.js";
import { toItem } from "../../report/assets/route.js";
import { itemFilter, kindChoice, sectionChoice } from "../../report/assets/search.js";
import { isUndecided } from "./actions.js";

const suggestions = () => model.suggestions.filter((item) => item.suggested && !item.supporting);

export const suggestionsView = {
  title: "Suggestions",
  rowHeight: 48,
  total: () => suggestions().filter(isUndecided).length,
  filters: () => [sectionChoice(), kindChoice(suggestions())],
  rows: () =>
    suggestions()
      .filter(isUndecided)
      .filter(itemFilter())
      .sort((a, b) => b.confidence - a.confidence),
  summary: (rows) => `${count(rows.length, "suggestion")}, in no diagram or export until accepted`,
  destination: toItem,
  isSelected: (item, selected) => item === selected.item,
  row: itemRow,
};
