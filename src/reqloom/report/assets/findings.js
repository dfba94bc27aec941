// The list of findings.

import { count, h } from "./dom.js";
import { isOpen, model, passagesOf } from "./model.js";
import { link, route, toFinding } from "./route.js";
import { filterChoice, inSection, kindChoice, matcher, sectionChoice } from "./search.js";
import { capitalised } from "./vocabulary.js";

const FINDING_FILTERS = {
  "": ["Open", isOpen],
  dismissed: ["Dismissed", (finding) => !isOpen(finding)],
  all: ["Open and dismissed", () => true],
};

/** Defects in the specification come before gaps in the model. */
const URGENCY = ["contradiction", "conflicting_transitions", "unreachable_state", "dead_end_state"];
export const urgencyOf = (kind) =>
  URGENCY.includes(kind) ? 0 : kind === "unmodelled_requirement" ? 2 : 1;

/** @param {Finding} finding */
export function findingTag(finding) {
  const tone = finding.dismissed ? "" : ["bad", "warning", ""][urgencyOf(finding.kind)];
  return h("span.badge", { class: tone }, capitalised(finding.kind));
}

/**
 * @param {Finding} finding
 * @param {Selected} selected
 */
export function findingRow(finding, selected) {
  const keys = finding.requirements;
  const named = keys.slice(0, 3).join(", ") + (keys.length > 3 ? ` +${keys.length - 3}` : "");
  const row = link(
    ".row.finding",
    toFinding(finding),
    h(".row-head", findingTag(finding), h(".spacer"), h("span.key", named)),
    h("p", finding.message),
    finding.dismissed && h("p.subtitle", `Dismissed: ${finding.dismissed}`),
  );
  row.classList.toggle("selected", finding === selected.finding);
  return row;
}

export const findingsView = {
  title: "Findings",
  rowHeight: 88,
  total: () => model.findings.filter(isOpen).length,
  filters() {
    const options = Object.entries(FINDING_FILTERS).map(([key, [text]]) => [key, text]);
    return [
      sectionChoice(),
      kindChoice(model.findings, capitalised),
      filterChoice("show", "Status", options),
    ];
  },
  rows() {
    const [matches, within] = [matcher(route.q), inSection()];
    return model.findings
      .filter((FINDING_FILTERS[route.show] ?? FINDING_FILTERS[""])[1])
      .filter((finding) => !route.kind || finding.kind === route.kind)
      .filter((finding) => !route.section || passagesOf(finding.requirements).some(within))
      .filter((finding) =>
        matches(() => [finding.kind, finding.message, ...finding.requirements].join("\n")),
      )
      .sort((a, b) => urgencyOf(a.kind) - urgencyOf(b.kind));
  },
  summary: (rows) => count(rows.length, "finding"),
  destination: toFinding,
  isSelected: (finding, selected) => finding === selected.finding,
  row: findingRow,
};
