// The corrections file, newest first.

import { addTo, firstOf, h } from "../../report/assets/dom.js";
import { model } from "../../report/assets/model.js";
import { faint } from "../../report/assets/pieces.js";
import { route } from "../../report/assets/route.js";
import { filterChoice, matcher } from "../../report/assets/search.js";
import { api } from "./api.js";
import { complain, enqueue, takeOut } from "./saving.js";

export const correctionsView = {
  title: "Corrections",
  rowHeight: 48,
  total: () => model.corrections.length,
  filters: () =>
    filterChoice("show", "Show", [
      ["", "All corrections"],
      ["stale", "Those that no longer apply"],
    ]),
  rows() {
    const [matches, reasons] = [matcher(route.q), new Map()];
    for (const entry of model.stale) addTo(reasons, entry.number, entry.reason);
    const numbered = model.corrections.map((entry, index) => ({
      ...entry,
      number: index + 1,
      reasons: reasons.get(index + 1),
    }));
    return numbered
      .filter((entry) => (route.show !== "stale" || entry.reasons) && matches(() => entry.text))
      .reverse();
  },
  summary: () => h("span", { style: "overflow-wrap: anywhere" }, `Kept in ${model.file}`),
  isSelected: () => false,
  row(entry) {
    const { reasons = [], size } = entry;
    const partly = reasons.length > 0 && reasons.length < size;
    const send = partly
      ? () => api("DELETE", `corrections/${entry.key}?stale`)
      : () => takeOut([entry]);
    const badge = h(
      "span.badge.warning",
      partly ? `${reasons.length} of them lapsed` : "No longer applies",
    );
    const verb = partly ? "Remove those" : reasons.length ? "Remove" : "Undo";
    return h(
      ".row.item.correction",
      h("span.key", entry.number),
      h(
        "span.label",
        entry.text,
        reasons.length > 0 && h("span", badge),
        firstOf(reasons, 4, faint),
      ),
      h("button", { onclick: () => enqueue(send).catch(complain) }, verb),
    );
  },
};
