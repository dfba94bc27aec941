// The first page: what the system is, what is in it and around it, and what is wrong.

import { count, firstOf, h, number } from "../dom.js";
import { findingGroups, groupRow } from "../findings.js";
import { isOpen, model, passagesOf, titleOf } from "../model.js";
import { faint } from "../pieces.js";
import { ALL_ROWS, link, toDiagram } from "../route.js";
import {
  allThings,
  blockLink,
  carriedBy,
  crossings,
  factsOf,
  itemsOf,
  machines,
  partsOf,
  runLink,
  standingName,
  statesOf,
  theSystem,
  toBlock,
  weightiestFirst,
  weightOf,
  withParts,
} from "../things.js";
import { KINDS } from "../vocabulary.js";
import { coverage, leftOut } from "./coverage.js";
import { galleries } from "./gallery.js";
import { description, stateChip } from "./sections.js";

const MOST = { findings: 10, parts: 12, neighbours: 6, items: 3, machines: 4, states: 12 };

/** @type {Page} */
export const overviewPage = {
  title: "Overview",
  render: () => h(".page", firstScreen(), coverage(), galleries(), leftOut()),
};

export function firstScreen() {
  const system = theSystem();
  return [
    h(".first", h(".column", identity(system), boundary(system), modes()), gravest()),
    model.warnings.map((warning) => h("p.notice.warning", warning)),
  ];
}

/** @param {Item} [system] */
function identity(system) {
  const files = [...new Set(model.sections.map(({ file }) => file))];
  const source = files.length > 3 ? count(files.length, "file") : files.join(", ");
  const doubts = model.warnings.length + model.failures.length + model.stale.length;
  const said = system ? passagesOf(factsOf(system).about) : [];
  return h(
    "header.identity",
    h("h1", system ? blockLink(system) : model.title),
    h(
      "p.subtitle",
      `${count(model.requirements.length, "requirement")} in ${source}`,
      doubts > 0 && [" ", h("span.badge.warning", `${count(doubts, "warning")}, below`)],
    ),
    said.length ? said.map(description) : h("p.about", inBrief(system)),
  );
}

/**
 * For a document that has no prose on its system.
 * @param {Item} [system]
 */
function inBrief(system) {
  if (!system) return "The text does not tell which of its blocks is the system.";
  const listed = (/** @type {Item[]} */ things, /** @type {number} */ most) =>
    new Intl.ListFormat("en-GB").format([
      ...things.slice(0, most).map(titleOf),
      ...(things.length > most ? [count(things.length - most, "other")] : []),
    ]);
  const [parts, around] = [partsOf(system), neighbours()];
  const clauses = [
    parts.length > 0 && `is made of ${listed(parts, 5)}`,
    around.length > 0 && `deals with ${listed(around, 3)}`,
  ].filter(Boolean);
  return clauses.length > 0 && `${system.name} ${clauses.join(". It ")}.`;
}

const neighbours = () => weightiestFirst(allThings().filter((thing) => factsOf(thing).outside));

/**
 * The system as a box with its main parts inside, and its neighbours beside it.
 * @param {Item} [system]
 */
function boundary(system) {
  const loose = () =>
    allThings().filter((thing) => !factsOf(thing).wholes.length && !factsOf(thing).outside);
  const parts = system ? partsOf(system) : weightiestFirst(loose());
  const [around, crossed] = [neighbours(), system ? crossings(system) : []];
  const context = model.diagrams.find(({ type, frame }) => type === "ibd" && !frame);
  const inside = system && model.diagrams.find(({ frame }) => frame === system.id);
  /** @type {(title: string, things: Item[], diagram: Diagram) => HTMLElement} */
  const heading = (title, things, diagram) =>
    h(
      "h2",
      title,
      h("span.total", number(things.length)),
      h(".spacer"),
      diagram &&
        link(".aside", toDiagram(diagram), diagram.frame ? "Internal diagram" : "Context diagram"),
    );
  return h(
    ".boundary",
    h(
      "section.around",
      heading("Around it", around, context),
      firstOf(around, MOST.neighbours, (thing) => neighbourTile(thing, crossed)),
      !around.length && faint("The text names no user and no other system."),
    ),
    h(
      "section.within",
      heading(system ? "Main parts" : "Main blocks", parts, inside),
      h(".tiles", firstOf(parts, MOST.parts, partTile)),
      !parts.length && faint("The text names no parts."),
    ),
  );
}

/** @type {(verb: string, names: string[]) => Content} */
function namesAfter(verb, names) {
  const more = names.length > MOST.items && `\u00a0+${names.length - MOST.items}`;
  const first = ` ${names.slice(0, MOST.items).join(", ")}`;
  return (
    names.length > 0 &&
    h("span.subtitle.way", { title: names.join(", ") }, h("b", verb), first, more)
  );
}

/** @type {(thing: Item, crossed: ReturnType<typeof crossings>) => HTMLElement} */
function neighbourTile(thing, crossed) {
  const inside = withParts(thing);
  const own = crossed.filter(({ flow, far }) => inside.has(far) && !flow.negated);
  const carried = (/** @type {boolean} */ outward) =>
    carriedBy(own.filter(({ sent }) => sent === outward).map(({ flow }) => flow));
  const goals = itemsOf(thing.relations.map(({ negated, target }) => !negated && target)).filter(
    ({ kind }) => kind === "usecase",
  );
  const ways = [namesAfter("sends", carried(false)), namesAfter("gets", carried(true))];
  return link(
    `.tile.neighbour.hue-${KINDS[thing.kind]}`,
    toBlock(thing),
    h("span.tile-head", h("strong", thing.name), faint(standingName(thing).toLowerCase())),
    ways.some(Boolean) ? ways : namesAfter("can", goals.map(titleOf)),
  );
}

/** @param {Item} thing */
function partTile(thing) {
  const [names, weight] = [partsOf(thing).map(titleOf), weightOf(thing)];
  return link(
    ".tile",
    toBlock(thing),
    h("strong", thing.name),
    weight > 0 && faint(count(weight, "requirement")),
    namesAfter("has", names),
  );
}

function modes() {
  const row = (/** @type {Item} */ owner) => {
    const states = statesOf(owner).sort((a, b) => b.spans.size - a.spans.size);
    return h(
      ".line.machine",
      h("div", blockLink(owner)),
      h(".chips", firstOf(states, MOST.states, stateChip)),
      h("div", runLink(owner)),
    );
  };
  const owners = machines();
  return h(
    "section.modes",
    h("h2", "Modes"),
    owners.length
      ? h(".card", firstOf(owners, MOST.machines, row))
      : faint("The text names no states or modes."),
  );
}

function gravest() {
  const open = model.findings.filter(isOpen);
  const all = link(".aside", { ...ALL_ROWS, view: "findings" }, `All ${number(open.length)}`);
  return h(
    "section.gravest",
    h("h2", "Findings that matter most", h(".spacer"), open.length > 0 && all),
    open.length
      ? h(".card", findingGroups(open).slice(0, MOST.findings).map(groupRow))
      : faint("No check found anything."),
  );
}
