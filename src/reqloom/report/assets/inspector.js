// The right pane: everything known about the selection.

import { app } from "./app.js";
import { fill, h, icon } from "./dom.js";
import { itemLabel, standingOf } from "./elements.js";
import { findingRow, findingTag } from "./findings.js";
import {
  diagramsOf,
  homesOf,
  isOpen,
  isRelation,
  isUnsupported,
  model,
  nameOf,
  passagesOf,
  titleOf,
} from "./model.js";
import { passageBadges, passageText, quotation } from "./passage.js";
import { facts, part } from "./pieces.js";
import { doubtsPart } from "./returned.js";
import { currentDiagram, link, route, SELECTIONS, selection, toItem, toPassage } from "./route.js";
import { capitalised, DIAGRAM_TYPES, kindTag, ROLES } from "./vocabulary.js";

export function inspect({ item, passage, finding }) {
  if (item) return inspectItem(item);
  if (passage) return inspectPassage(passage);
  if (finding) return inspectFinding(finding);
  const missing = SELECTIONS.some((name) => route[name]);
  return h(".empty", missing && h("p.notice", "That is no longer in the model."), app.help());
}

/** @param {Item} item */
const itemLink = (item) =>
  link(".entry", toItem(item), kindTag(item.kind), itemLabel(item), item.status && icon("check"));
const elementLink = (id) => id && link("", toItem(model.items.get(id)), nameOf(id));
/** @param {Finding} finding */
const findingLink = (finding) => findingRow(finding, selection());

/** @param {Diagram} diagram */
function diagramLink(diagram) {
  const tag = h("span.tag", { class: `hue-${diagram.type}` }, DIAGRAM_TYPES[diagram.type].short);
  const view = route.view === "tables" ? "elements" : route.view;
  const entry = link(".entry", { diagram: diagram.slug, view }, tag, h("span.label", diagram.name));
  entry.classList.toggle("current", diagram === currentDiagram());
  return entry;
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
    part("Findings", item.findings.filter(isOpen), findingLink, 3),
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
  const previewing = (item) => {
    const entry = itemLink(item);
    for (const name of ["mouseenter", "focus"])
      entry.addEventListener(name, () => fill(text, passageText(passage, [item])));
    return entry;
  };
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
    part("Findings", passage.findings, findingLink, 3),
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
  const { items } = selection();
  return [
    h("header", h(".row-head", findingTag(finding)), h("p.lead", finding.message)),
    finding.dismissed
      ? h("p.notice", `Dismissed: ${finding.dismissed}`)
      : app.actions?.finding(finding),
    part(
      "Requirements",
      passagesOf(finding.requirements),
      (passage) => quotation(passage, items),
      6,
    ),
    part("Elements", items, itemLink),
  ];
}
