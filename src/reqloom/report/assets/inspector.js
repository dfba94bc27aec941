// The right pane: everything known about the selection.

import { app } from "./app.js";
import { fill, h } from "./dom.js";
import { standingOf } from "./elements.js";
import { findingRow, findingTag, rankName } from "./findings.js";
import { diagramLink, elementLink, itemLink } from "./links.js";
import {
  diagramsOf,
  homesOf,
  isOpen,
  isRelation,
  isUnsupported,
  model,
  passagesOf,
  titleOf,
} from "./model.js";
import { markedBy, passageBadges, passageText, quotation } from "./passage.js";
import { facts, faint, part } from "./pieces.js";
import { doubtsPart } from "./returned.js";
import { link, route, SELECTIONS, selection, toPassage } from "./route.js";
import { isThing, toBlock } from "./things.js";
import { inspectTie } from "./ties.js";
import { capitalised, kindTag, ROLES } from "./vocabulary.js";
import { witnessPart } from "./witness.js";

/** @param {Selected} selected */
export function inspect({ item, passage, finding }) {
  if (item) return inspectItem(item);
  if (passage && route.tie) return inspectTie(passage, route.tie);
  if (passage) return inspectPassage(passage);
  if (finding) return inspectFinding(finding);
  const missing = SELECTIONS.some((name) => route[name]);
  return h(".empty", missing && h("p.notice", "That is no longer in the model."), app.help());
}

/** @param {Item} item */
function inspectItem(item) {
  const passages = passagesOf(item.spans.keys()).sort((a, b) => a.position - b.position);
  const engines = [...new Set(item.evidence.map((evidence) => evidence[3]))];
  const unsupported = h("p.notice.bad", "Nothing in the text supports this.");
  return [
    h(
      "header",
      h(".row-head", kindTag(item.kind), h(".spacer"), standingOf(item)),
      h("h2", titleOf(item)),
    ),
    item.withheld && h("p.notice", "This is in no diagram or export until it is accepted."),
    app.actions?.item(item),
    isThing(item) && h(".buttons", link(".action", toBlock(item), "Open its page")),
    doubtsPart(passages, item),
    facts([
      ["From", elementLink(item.source)],
      ["To", elementLink(item.target)],
      [item.kind === "transition" ? "Trigger" : "Label", item.label],
      ["Role", item.role],
      ["Guard", item.guard],
      ["Effect", item.effect],
      ["Multiplicity", item.multiplicity],
      ["Limit", item.limit],
      ["Forbidden", item.negated && "The text rules this out"],
      ["Reply", item.reply && "Yes"],
      ["Value", item.value],
      ["Owner", elementLink(item.owner)],
      ["Scope", item.scope && capitalised(item.scope)],
      ["Direction", item.direction],
      ["Package", elementLink(item.package)],
      ["Done by", elementLink(item.performer)],
      ["Initial", item.initial && "Yes"],
      ["Stereotype", item.stereotype],
      ["Domain", item.domain],
      ["Also called", item.aliases?.join(", ")],
      ["Found by", engines.join(", ")],
    ]),
    isUnsupported(item) && unsupported,
    part("Findings", item.findings.filter(isOpen), findingRow, 3),
    part("Items", item.items ?? [], (id) => itemLink(model.items.get(id))),
    part("Source", passages, (passage) => quotation(passage, [item]), 5),
    part("Diagrams", homesOf(item), diagramLink, 6),
    part(item.kind === "item" ? "Fields" : "Contains", item.owned, itemLink),
    part("Relations", item.relations, itemLink),
  ];
}

/** @param {Passage} passage */
function inspectPassage(passage) {
  const text = h("blockquote.own", passageText(passage));
  /** @param {Item} item */
  const previewing = (item) => {
    const entry = itemLink(item);
    for (const name of ["mouseenter", "focus"])
      entry.addEventListener(name, () => fill(text, passageText(passage, [item])));
    return entry;
  };
  /** @type {(link: [kind: string, id: string]) => [string, Content]} */
  const linked = ([kind, id]) => [
    capitalised(kind),
    model.byKey.has(id) ? link("", toPassage(model.byKey.get(id)), id) : id,
  ];
  const role = h("span.tag.hue-requirement", ROLES[passage.role] ?? "Requirement");
  return [
    h("header", h(".row-head", role, h(".spacer"), passageBadges(passage)), h("h2", passage.key)),
    app.actions?.passage(passage),
    text,
    doubtsPart([passage]),
    passage.failure && h("p.notice.bad", `This could not be processed: ${passage.failure}`),
    facts([
      ["Place", passage.place],
      ["Section", model.sections[passage.section].headings.join(" › ")],
      ...(passage.links ?? []).map(linked),
    ]),
    part("Findings", passage.findings, findingRow, 3),
    part(
      "Elements",
      passage.items.filter((item) => !isRelation(item)),
      previewing,
      20,
    ),
    part("Relations", passage.items.filter(isRelation), previewing, 20),
    part("Diagrams", [...new Set(diagramsOf(passage))], diagramLink, 8),
    part("Attributes", passage.attributes ?? [], ([name, value]) =>
      h(".attribute", h(".subtitle", name), value),
    ),
  ];
}

/** @param {Finding} finding */
function inspectFinding(finding) {
  const selected = selection();
  return [
    h(
      "header",
      h(".row-head", findingTag(finding), h(".spacer"), faint(rankName(finding))),
      h("p.lead", finding.message),
    ),
    finding.dismissed
      ? h("p.notice", `Dismissed: ${finding.dismissed}`)
      : app.actions?.finding(finding),
    witnessPart(finding),
    part(
      "Requirements",
      passagesOf(finding.requirements),
      (passage) => quotation(passage, markedBy(selected)),
      6,
    ),
    part("Elements", selected.items, itemLink),
  ];
}
