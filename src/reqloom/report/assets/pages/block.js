// A block's or an actor's page: everything that the document says of it.

import { count, firstOf, h, number } from "../dom.js";
import { standingOf } from "../elements.js";
import { findingGroups, groupRow } from "../findings.js";
import { diagramLink, elementLink } from "../links.js";
import { captionOf, homesOf, isOpen, model, passagesOf, titleOf } from "../model.js";
import { goneNotice, nearest } from "../nearest.js";
import { passageLabel, passageText } from "../passage.js";
import { stillPicture } from "../picture.js";
import { facts, faint, part } from "../pieces.js";
import { link, route, toDiagram, toItem } from "../route.js";
import {
  allThings,
  blockLink,
  carriedBy,
  crossings,
  factsOf,
  isThing,
  itemsOf,
  keysAbout,
  partsOf,
  runLink,
  standingName,
  statesWithin,
  theSystem,
  transitionsOf,
  weightiestFirst,
  weightOf,
} from "../things.js";
import { KINDS, kindName, kindTag } from "../vocabulary.js";
import { description, listing, stateChip, tabulation } from "./sections.js";
import { partsTree } from "./tree.js";

const FUNCTION_KINDS = ["usecase", "activity", "operation"];

/** @type {Page} */
export const blockPage = {
  title: "Architecture",
  render() {
    const thing = route.block
      ? allThings().find(({ id }) => id === route.block)
      : (theSystem() ?? weightiestFirst(allThings())[0]);
    return h(
      ".with-tree",
      partsTree(thing),
      h(".page.block", thing ? blockSections(thing) : noBlock()),
    );
  },
};

function noBlock() {
  if (!route.block) return h("p.notice", "The text names no block.");
  const near = nearest(
    route.block,
    allThings().map((thing) => ({ slug: thing.id, thing })),
  );
  return goneNotice("such block", near && blockLink(near.thing));
}

/** @param {Item} thing */
function blockSections(thing) {
  const keys = keysAbout(thing);
  const binding = new Set(factsOf(thing).satisfies);
  const passages = passagesOf(keys).sort((a, b) => a.position - b.position);
  const quoted = (/** @type {Passage} */ passage) => [
    passageLabel(passage),
    passageText(passage, [thing]),
  ];
  const sections = [
    insideOf(thing),
    tabulation("Parts", partsOf(thing), (part) => partCells(thing, part)),
    tabulation("Interfaces", interfacesOf(thing), (cells) => cells),
    statesPart(thing),
    tabulation("Functions", functionsOf(thing), (item) => [
      kindTag(item.kind),
      elementLink(item.id),
      citations(item),
    ]),
    tabulation("Limits", limitsOf(thing), (cells) => cells),
    tabulation("Properties", unlimited(thing, "value"), (item) => [
      elementLink(item.id),
      item.value ?? "",
      citations(item),
    ]),
    tabulation("Constraints", unlimited(thing, "constraint"), (item) => [
      kindTag(item.kind),
      elementLink(item.id),
      citations(item),
    ]),
    tabulation(
      "Requirements on it",
      passages.filter(({ key }) => binding.has(key)),
      quoted,
    ),
    tabulation(
      "Other text that speaks of it",
      passages.filter(({ key }) => !binding.has(key)),
      quoted,
    ),
    listing("Findings", findingGroups(findingsOn(thing, keys)), groupRow),
    listing("Diagrams", homesOf(thing), diagramLink),
  ];
  return [blockHeader(thing), sections];
}

/** @param {Item} thing */
function blockHeader(thing) {
  const path = itemsOf(factsOf(thing).wholes).reverse();
  const kinds = thing.relations.filter(
    ({ kind, negated }) => kind === "generalization" && !negated,
  );
  const named = (/** @type {string[]} */ ids) =>
    itemsOf(ids.filter((id) => id !== thing.id)).flatMap((each, at) => [
      at > 0 && ", ",
      blockLink(each),
    ]);
  const [generals, specials] = [
    named(kinds.map(({ target }) => target)),
    named(kinds.map(({ source }) => source)),
  ];
  return h(
    "header.identity",
    path.length > 0 &&
      h(
        "p.subtitle.path",
        path.map((whole) => [blockLink(whole), " › "]),
      ),
    h(
      ".row-head",
      h("h1", thing.name),
      h("span.tag", { class: `hue-${KINDS[thing.kind]}` }, standingName(thing)),
      h(".spacer"),
      standingOf(thing),
      link(".action", toItem(thing), model.reviewing ? "Correct it" : "Show in the document"),
    ),
    passagesOf(factsOf(thing).about).map(description),
    facts([
      ["Also called", thing.aliases?.join(", ")],
      ["A kind of", generals.length > 0 && generals],
      ["Its kinds", specials.length > 0 && specials],
    ]),
  );
}

/** @param {Item} thing */
function insideOf(thing) {
  const diagram = model.diagrams.find(({ frame }) => frame === thing.id);
  return diagram && diagramCard(diagram);
}

/** @param {Diagram} diagram */
const diagramCard = (diagram) =>
  link(".card.drawn", toDiagram(diagram), stillPicture(diagram).node);

/** @param {Item} item */
const citations = (item) => h(".cites", firstOf(passagesOf(item.spans.keys()), 2, passageLabel));

/** @type {(whole: Item, part: Item) => Content[]} */
function partCells(whole, part) {
  const stated = model.items.get(factsOf(whole).parts.find(([id]) => id === part.id)[1]);
  const inner = partsOf(part).map(titleOf).join(", ");
  const notes = [
    stated?.role,
    stated?.multiplicity && `× ${stated.multiplicity}`,
    weightOf(part) > 0 && count(weightOf(part), "requirement"),
    inner && `has ${inner}`,
  ];
  return [blockLink(part), faint(notes.filter(Boolean).join(" · ")), citations(stated ?? part)];
}

/**
 * Flows, then those links to other things that carry nothing known.
 * @param {Item} thing
 * @returns {Content[][]}
 */
function interfacesOf(thing) {
  const crossed = crossings(thing).sort((a, b) => a.far.name.localeCompare(b.far.name));
  const flows = crossed.map(({ flow, sent, near, far }) => [
    [
      faint(sent ? "to " : "from "),
      blockLink(far),
      near !== thing && h("div", faint(`at ${near.name}`)),
    ],
    [
      flow.negated && h("span.badge.bad", "Forbidden"),
      " ",
      link("", toItem(flow), carriedBy([flow]).join(", ") || "Not named"),
      faint([flow.guard && ` [${flow.guard}]`, flow.limit && ` {${flow.limit}}`]),
    ],
    citations(flow),
  ]);
  const known = new Set(crossed.map(({ far }) => far));
  const ports = thing.owned.filter(({ kind }) => kind === "port");
  const links = [thing, ...ports]
    .flatMap((end) => end.relations)
    .flatMap((relation) => {
      const ends = itemsOf([relation.source, relation.target]).map((end) =>
        end.kind === "port" ? model.items.get(end.owner) : end,
      );
      const far = ends.find((end) => end !== thing && isThing(end));
      const wanted =
        relation.kind === "association" || (relation.kind === "connector" && !known.has(far));
      if (!far || !wanted) return [];
      return [
        [
          [faint("with "), blockLink(far)],
          link("", toItem(relation), captionOf(relation) || kindName(relation.kind)),
          citations(relation),
        ],
      ];
    });
  const unwired = ports
    .filter((port) => !port.relations.length)
    .map((port) => [kindTag("port"), elementLink(port.id), citations(port)]);
  return [...flows, ...links, ...unwired];
}

/** @param {Item} thing */
function statesPart(thing) {
  const states = statesWithin(thing);
  if (!states.length) return null;
  const diagram = transitionsOf(thing).length > 0 && homesOf(states[0])[0];
  return h(
    "section",
    h("h2", "States", h("span.total", number(states.length)), h(".spacer"), runLink(thing)),
    h(".chips", states.map(stateChip)),
    diagram && diagramCard(diagram),
  );
}

/**
 * What it owns or performs, and the use cases that it takes part in.
 * @param {Item} thing
 */
function functionsOf(thing) {
  const joined = itemsOf(thing.relations.map(({ negated, target }) => !negated && target));
  const own = [...joined, ...thing.owned];
  const performed = model.elements.filter(
    ({ kind, performer }) => kind === "action" && performer === thing.id,
  );
  return [
    ...new Set([
      ...FUNCTION_KINDS.flatMap((kind) => own.filter((item) => item.kind === kind)),
      ...performed,
    ]),
  ];
}

/** @param {Item} thing */
const limitsOf = (thing) =>
  factsOf(thing).limits.map(([id, property, words, guard]) => {
    const item = model.items.get(id);
    return [
      h("strong", words),
      [link("", toItem(item), property), guard && faint(` [${guard}]`)],
      citations(item),
    ];
  });

/**
 * Those of its values or constraints that are not among its limits.
 * @type {(thing: Item, kind: string) => Item[]}
 */
function unlimited(thing, kind) {
  const limits = new Set(factsOf(thing).limits.map(([id]) => id));
  const owned = [
    ...thing.owned,
    ...thing.owned.flatMap((each) => (kind === "constraint" ? each.owned : [])),
  ];
  return owned.filter((item) => item.kind === kind && !limits.has(item.id));
}

/** @type {(thing: Item, keys: Set<string>) => Finding[]} */
function findingsOn(thing, keys) {
  const own = [
    thing,
    ...thing.owned,
    ...thing.relations,
    ...statesWithin(thing),
    ...transitionsOf(thing),
  ];
  const concerning = new Set([...own, ...passagesOf(keys)].flatMap((each) => each.findings));
  return model.findings.filter((finding) => isOpen(finding) && concerning.has(finding));
}
