// The list of findings. It keeps the order of findings.json, where the gravest is first.

import { addTo, count, h, isUnabridged, number } from "./dom.js";
import { isOpen, model, passagesOf } from "./model.js";
import { link, route, toFinding } from "./route.js";
import { filterChoice, inSection, kindChoice, matcher, sectionChoice } from "./search.js";
import { capitalised } from "./vocabulary.js";

/** @type {Filters<Finding>} */
const FINDING_FILTERS = {
  "": ["Open", isOpen],
  document: ["Faults in the document", (finding) => isOpen(finding) && !isQuestion(finding)],
  reading: ["Questions on the reading", (finding) => isOpen(finding) && isQuestion(finding)],
  dismissed: ["Dismissed", (finding) => !isOpen(finding)],
  all: ["Open and dismissed", () => true],
};
const SEVERITY_TONES = { critical: "bad", major: "warning", minor: "" };
const EXCERPT_MARGIN = 45;

/** @param {Finding} finding */
export const isQuestion = (finding) => finding.fault === "reading";
/** @param {Finding} finding */
export const rankName = (finding) =>
  isQuestion(finding)
    ? "Question on the reading"
    : `${capitalised(finding.severity)} fault in the document`;
/** @param {Finding} finding */
const groupKey = (finding) =>
  finding.group ? `${rankName(finding)} ${finding.group}` : finding.id;

/** @param {Finding} finding */
export function findingTag(finding) {
  const tone = finding.dismissed || isQuestion(finding) ? "" : SEVERITY_TONES[finding.severity];
  const name = capitalised(finding.kind).replace(/ id$/, " ID") + (isQuestion(finding) ? "?" : "");
  return h("span.badge", { class: tone, title: rankName(finding) }, name);
}

/**
 * Each with its repeats.
 * @param {Finding[]} findings
 */
export function findingGroups(findings) {
  /** @type {Map<string, Finding[]>} */
  const groups = new Map();
  for (const finding of findings) addTo(groups, groupKey(finding), finding);
  return [...groups.values()];
}

/**
 * The words to mend, with a few on either side.
 * @param {Finding} finding
 */
function excerpt(finding) {
  return finding.marks.slice(0, 2).map(({ requirement, start, end }) => {
    const characters = Array.from(model.byKey.get(requirement)?.text ?? "");
    /** @type {(from: number, to: number) => string} */
    const cut = (from, to) => characters.slice(Math.max(from, 0), to).join("");
    const [before, after] = [cut(start - EXCERPT_MARGIN, start), cut(end, end + EXCERPT_MARGIN)];
    return h(
      "p.excerpt",
      start > EXCERPT_MARGIN ? before.replace(/^\S*/, "…") : before,
      h("mark", cut(start, end)),
      end + EXCERPT_MARGIN < characters.length ? after.replace(/\S*$/, "…") : after,
    );
  });
}

/**
 * @param {Finding} finding
 * @param {{ repeats?: number, view?: string }} options With `repeats`, it stands for its group.
 */
export function findingRow(finding, { repeats = 1, view = route.view } = {}) {
  const keys = finding.requirements;
  const named = keys.slice(0, 2).join(", ") + (keys.length > 2 ? ` +${keys.length - 2}` : "");
  const grouped = repeats > 1;
  const tally = grouped ? h("span.subtitle", `${number(repeats)} alike`) : h("span.key", named);
  const row = link(
    ".row.finding",
    (brief) => ({ ...toFinding(finding)(brief), view }),
    h(".row-head", findingTag(finding), h(".spacer"), tally),
    h("p.message", grouped ? finding.group : finding.message),
    excerpt(finding),
    finding.dismissed && h("p.subtitle", `Dismissed: ${finding.dismissed}`),
  );
  row.classList.toggle("selected", finding.id === route.finding);
  return row;
}

/**
 * For a page: one row for each group, which leads to the list.
 * @param {Finding[]} group
 */
export const groupRow = (group) =>
  findingRow(group[0], { repeats: group.length, view: "findings" });

function filteredFindings() {
  const [matches, within] = [matcher(route.q), inSection()];
  const words = (/** @type {Finding} */ finding) =>
    [
      finding.kind,
      capitalised(finding.kind),
      finding.message,
      finding.group,
      ...finding.requirements,
    ].join("\n");
  return model.findings
    .filter((FINDING_FILTERS[route.show] ?? FINDING_FILTERS[""])[1])
    .filter((finding) => !route.kind || finding.kind === route.kind)
    .filter((finding) => !route.section || passagesOf(finding.requirements).some(within))
    .filter((finding) => matches(() => words(finding)));
}

/** @type {Map<Finding, number>} The rows that stand for a whole group, with its size. */
let folded = new Map();

/** @type {View<Finding>} */
export const findingsView = {
  title: "Findings",
  rowHeight: 104,
  total: () => model.findings.filter(isOpen).length,
  filters() {
    const options = Object.entries(FINDING_FILTERS).map(([key, [text]]) => [key, text]);
    return [
      sectionChoice(),
      kindChoice(model.findings, capitalised),
      filterChoice("show", "Status", options),
    ];
  },
  /** A group opens when one of it is selected or looked for. */
  rows() {
    const groups = findingGroups(filteredFindings());
    const opens = (/** @type {Finding[]} */ group) =>
      isUnabridged() || route.q || route.kind || group.some(({ id }) => id === route.finding);
    folded = new Map(
      groups.filter((group) => !opens(group)).map((group) => [group[0], group.length]),
    );
    return groups.flatMap((group) => (folded.has(group[0]) ? [group[0]] : group));
  },
  summary: () => count(filteredFindings().length, "finding"),
  destination: toFinding,
  isSelected: (finding, selected) => finding === selected.finding,
  row(finding, _selected, previous) {
    const repeats = folded.get(finding);
    const starts = (/** @type {(finding: Finding) => string} */ key) =>
      !previous || key(previous) !== key(finding);
    return h(
      "div",
      { class: finding.group && !repeats && "repeat" },
      starts(rankName) && h("h3.section", rankName(finding).replace(/fault|Question/, "$&s")),
      finding.group && !repeats && starts(groupKey) && h("p.group", finding.group),
      findingRow(finding, { repeats }),
    );
  },
};
