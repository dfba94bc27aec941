// How much of the document is modelled and reviewed, and what was left out.

import { count, h, number } from "../dom.js";
import { isQuestion } from "../findings.js";
import { isOpen, isReviewed, isUnmodelled, model, returnedPassages } from "../model.js";
import { passageLabel } from "../passage.js";
import { faint } from "../pieces.js";
import { ALL_ROWS, link } from "../route.js";
import { tabulation } from "./sections.js";

export function leftOut() {
  return [
    skipped("Requirements may be missing here", true),
    tabulation("Could not be processed", model.failures, ({ requirement, reason }) => [
      keyCell(requirement),
      reason,
    ]),
    tabulation("Corrections that no longer apply", model.stale, (entry) => [
      `No. ${entry.number}`,
      entry.text,
      entry.reason,
    ]),
    tabulation(
      "New, changed or read differently since corrected",
      returnedPassages(),
      (passage) => [keyCell(passage.key), passage.text, faint(passage.place)],
    ),
    tabulation("Requirements that nothing models", model.requirements.filter(isUnmodelled), (p) => [
      keyCell(p.key),
      p.text,
      faint(p.place),
    ]),
    skipped("Skipped in reading", false),
    tabulation("How the document was read", model.notes, (note) => [note]),
  ];
}

/** @type {(title: string, suspect: boolean) => Content} */
function skipped(title, suspect) {
  const parts = model.skipped.filter((part) => part.suspect === suspect);
  return tabulation(title, parts, ({ place, text, reason }) => [faint(place), text, faint(reason)]);
}

/** @param {string} key */
const keyCell = (key) => (model.byKey.has(key) ? passageLabel(model.byKey.get(key)) : key);

export function coverage() {
  const total = model.requirements.length;
  const modelled = total - model.requirements.filter(isUnmodelled).length;
  const reviewed = model.requirements.filter(isReviewed).length;
  const open = model.findings.filter(isOpen);
  const faults = open.filter((finding) => !isQuestion(finding)).length;
  /** @param {number} n */
  const share = (n) => (total ? Math.floor((100 * n) / total) : 0);
  /** @type {(label: string, value: string, note: string, changes: Changes, filled?: number) => Content} */
  const figure = (label, value, note, changes, filled) =>
    link(
      ".card.figure",
      { ...ALL_ROWS, ...changes },
      h("span.subtitle", label),
      h("strong", value),
      filled !== undefined && h("span.meter", h("span", { style: `width: ${filled}%` })),
      h("span.subtitle", note),
    );
  /** @type {(n: number, text: string) => string} */
  const left = (n, text) => (n ? `${number(n)} ${text}` : "every requirement");
  return h(
    ".figures",
    figure("Requirements", number(total), `in ${count(model.sections.length, "section")}`, {
      view: "document",
    }),
    figure(
      "Modelled",
      `${share(modelled)}%`,
      left(total - modelled, "not modelled"),
      { view: "document", show: "unmodelled" },
      share(modelled),
    ),
    figure(
      "Elements",
      number(model.elements.length),
      `${count(model.relations.length, "relation")}, by the ${model.engine} engine`,
      {
        view: "elements",
      },
    ),
    figure(
      "Findings",
      number(open.length),
      `${number(faults)} in the document, ${number(open.length - faults)} on the reading`,
      { view: "findings" },
    ),
    figure(
      "Reviewed",
      `${share(reviewed)}%`,
      left(total - reviewed, "to review"),
      { view: "document", show: "unreviewed" },
      share(reviewed),
    ),
  );
}
