// The model on show, indexed both ways. An "item" is an element or a relation.

import { addTo, number } from "./dom.js";
import { KINDS } from "./vocabulary.js";

/** @type {Model} */
export let model;

/** The types of diagram that say again what another says more fully. */
const ASIDE = ["problem", "package", "parametric"];

/** @param {ModelData} data */
export function loadModel(data) {
  model = {
    ...data,
    items: new Map(),
    byKey: new Map(),
    byFinding: new Map(),
    bySlug: new Map(data.diagrams.map((diagram) => [diagram.slug, diagram])),
    requirements: data.passages.filter((passage) => passage.role === "requirement"),
  };
  const emptied = new Set(data.emptied);
  data.passages.forEach((passage, position) => {
    Object.assign(passage, { position, items: [], findings: [], drawnIn: [] });
    passage.emptied = emptied.has(passage.key);
    model.byKey.set(passage.key, passage);
  });
  for (const { requirement, doubts } of data.returned) model.byKey.get(requirement).doubts = doubts;
  for (const item of [...data.elements, ...data.relations, ...(data.suggestions ?? [])])
    indexItem(item);
  for (const item of model.items.values()) {
    // What is on show does not list the suggestions that refer to it.
    /** @param {string} id */
    const referred = (id) => [model.items.get(id)].find((it) => it?.withheld || !item.withheld);
    for (const id of new Set([item.source, item.target, ...(item.items ?? [])]))
      referred(id)?.relations.push(item);
    referred(item.owner)?.owned.push(item);
    referred(item.package)?.owned.push(item);
  }
  for (const diagram of data.diagrams) {
    for (const id of diagram.items) model.items.get(id)?.diagrams.push(diagram);
    for (const key of diagram.requirements) model.byKey.get(key)?.drawnIn.push(diagram);
  }
  indexFindings(data.findings);
  for (const { requirement, reason } of data.failures) {
    if (model.byKey.has(requirement)) model.byKey.get(requirement).failure = reason;
  }
}

/** @param {Item} item */
function indexItem(item) {
  Object.assign(item, { diagrams: [], relations: [], owned: [], findings: [], spans: new Map() });
  item.confidence = 0;
  for (const [key, start, end, , confidence] of item.evidence) {
    if (!item.spans.has(key) && !item.supporting && !item.withheld)
      model.byKey.get(key).items.push(item);
    addTo(item.spans, key, { start, end });
    item.confidence = Math.max(item.confidence, confidence);
  }
  item.confidence = item.belief ?? item.confidence;
  model.items.set(item.id, item);
}

/** @param {Finding[]} findings */
function indexFindings(findings) {
  const seen = new Map();
  for (const finding of findings) {
    // Named for its subject, so that a link to it outlasts changes to other findings.
    const subject = `${finding.kind}:${finding.requirements[0] ?? finding.elements[0] ?? ""}`;
    seen.set(subject, (seen.get(subject) ?? 0) + 1);
    finding.id = `${subject}:${seen.get(subject)}`;
    finding.spans = new Map();
    for (const mark of finding.marks) addTo(finding.spans, mark.requirement, mark);
    model.byFinding.set(finding.id, finding);
    for (const key of finding.requirements) model.byKey.get(key)?.findings.push(finding);
    for (const id of finding.elements) model.items.get(id)?.findings.push(finding);
  }
}

/** @param {Item} item */
export const isRelation = (item) => "source" in item;
/** @type {(row: Item | Passage) => row is Passage} */
export const isPassage = (row) => "key" in row;
/** @param {Passage} passage */
export const isReturned = (passage) => Boolean(passage.doubts) && !passage.status;
export const returnedPassages = () =>
  model.returned.map(({ requirement }) => model.byKey.get(requirement));
/** @param {Finding} finding */
export const isOpen = (finding) => !finding.dismissed;
/** @param {Item} item */
export const isUnsupported = (item) => !item.evidence.length && !item.status;
/** @param {Finding} finding */
export const isUnmodelledFinding = (finding) => finding.kind === "unmodelled_requirement";
/** @param {Passage} passage */
export const isUnmodelled = (passage) => passage.findings.some(isUnmodelledFinding);
/** @type {(id: string) => string} */
export const nameOf = (id) => titleOf(model.items.get(id));
/** @param {Iterable<string>} keys */
export const passagesOf = (keys) => [...keys].map((key) => model.byKey.get(key)).filter(Boolean);

/** @param {Passage} passage */
export const openGap = (passage) =>
  passage.findings.find((finding) => isUnmodelledFinding(finding) && isOpen(finding));

/**
 * Nothing from it awaits a decision, not even whether it should have been modelled.
 * @param {Passage} passage
 */
export function isReviewed(passage) {
  if (isReturned(passage) || passage.items.some((item) => !item.status)) return false;
  return (
    passage.emptied || (!openGap(passage) && passage.items.length + passage.findings.length > 0)
  );
}

/** @param {Item} relation */
export function captionOf({ negated, label, items, guard, effect, limit, multiplicity }) {
  const name = items?.map(nameOf).join(", ") ?? label;
  const parts = [negated && "forbidden:", name, guard && `[${guard}]`, effect && `/ ${effect}`];
  return [...parts, limit && `{${limit}}`, multiplicity].filter(Boolean).join(" ");
}

/** @type {(item: Item) => string} */
export function titleOf(item) {
  if (!isRelation(item)) return item.name || "end";
  const ends = [item.source, item.target].map((id) => model.items.get(id));
  const names = ends.map((end) => (end.kind === "port" ? nameOf(end.owner) : titleOf(end)));
  return names.join(item.kind === "connector" ? " ↔ " : " → ");
}

/** @param {Item} item */
export function subtitleOf(item) {
  if (isRelation(item)) return captionOf(item);
  return [item.value, item.owner && `in ${nameOf(item.owner)}`].filter(Boolean).join(" · ");
}

/** @param {number} index */
export function sectionName(index) {
  const { file, headings } = model.sections[index];
  const severalFiles = model.sections.at(-1).file !== model.sections[0].file;
  const path = headings[0] === model.title && headings.length > 1 ? headings.slice(1) : headings;
  return [...(severalFiles || !path.length ? [file] : []), ...path].join(" › ");
}

/**
 * The diagrams that show a requirement, the one that shows most of it first.
 * @param {Passage} passage
 */
export function diagramsOf(passage) {
  const scores = new Map();
  for (const item of passage.items) {
    // A thing that many requirements name says little about where this one is drawn.
    for (const diagram of item.diagrams) {
      const weight =
        (ASIDE.includes(diagram.type) ? 0.1 : 1) / item.spans.size / item.diagrams.length;
      scores.set(diagram, (scores.get(diagram) ?? 0) + weight);
    }
  }
  const ranked = [...scores].sort((a, b) => b[1] - a[1]).map(([diagram]) => diagram);
  const telling = ranked.filter(
    (diagram) => diagram.type !== "requirement" && shows(diagram, passage),
  );
  return [...(telling.length ? telling : ranked.slice(0, 1)), ...passage.drawnIn];
}

/**
 * @param {Diagram} diagram
 * @param {Passage} passage
 */
function shows(diagram, passage) {
  /** @param {Item} item */
  const own = (item) => isRelation(item) || !["block", "actor"].includes(item.kind);
  return passage.items.some((item) => own(item) && item.diagrams.includes(diagram));
}

/**
 * The diagrams that show an item, those of its own type first.
 * @param {Item} item
 */
export function homesOf(item) {
  const drawn = item.diagrams.length
    ? item.diagrams
    : (model.items.get(item.owner)?.diagrams ?? []);
  /** @param {Diagram} diagram */
  const away = (diagram) => Number(diagram.type !== KINDS[item.kind]);
  return [...drawn].sort((a, b) => away(a) - away(b));
}
