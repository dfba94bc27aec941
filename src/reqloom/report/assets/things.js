// Asking the model about a block or an actor.

import { icon } from "./dom.js";
import { model, passagesOf, titleOf } from "./model.js";
import { link, NOTHING_SELECTED } from "./route.js";
import { capitalised } from "./vocabulary.js";

/** @param {Item} item */
export const isThing = (item) => Object.hasOwn(model.things, item.id);
export const allThings = () => Object.keys(model.things).map((id) => model.items.get(id));
/** @param {string[]} ids */
export const itemsOf = (ids) => ids.map((id) => model.items.get(id)).filter(Boolean);
/** @param {Item} thing */
export const factsOf = (thing) => model.things[thing.id];
export const theSystem = () => model.elements.find((element) => element.scope === "system");
/** @param {Item} thing */
export const toBlock = (thing) => ({ ...NOTHING_SELECTED, view: "block", block: thing.id });
/** @param {Item} thing */
export const blockLink = (thing) => link("", toBlock(thing), thing.name);

/** @param {Item} thing */
export function standingName(thing) {
  if (thing.kind === "actor") return "Actor";
  return capitalised(thing.scope ?? (factsOf(thing).wholes.length ? "part" : "block"));
}

/**
 * The thing, and all that is inside it however deep.
 * @param {Item} thing
 */
export function withParts(thing) {
  const inside = new Set([thing]);
  for (const whole of inside)
    for (const [id] of factsOf(whole).parts) inside.add(model.items.get(id));
  return inside;
}

/**
 * The keys of the passages that name it, bind it, or gave it something.
 * @param {Item} thing
 */
export function keysAbout(thing) {
  const said = [thing, ...thing.owned.filter((owned) => !owned.supporting)];
  return new Set([...factsOf(thing).satisfies, ...said.flatMap((item) => [...item.spans.keys()])]);
}

/**
 * How many requirements speak of it or of its parts.
 * @param {Item} thing
 */
export function weightOf(thing) {
  const keys = new Set([...withParts(thing)].flatMap((each) => [...keysAbout(each)]));
  return passagesOf(keys).filter((passage) => passage.role === "requirement").length;
}

/** @param {Item[]} things */
export function weightiestFirst(things) {
  const weights = new Map(things.map((thing) => [thing, weightOf(thing)]));
  return things.toSorted((a, b) => weights.get(b) - weights.get(a));
}

/** @param {Item} thing */
export const partsOf = (thing) => weightiestFirst(itemsOf(factsOf(thing).parts.map(([id]) => id)));

/**
 * The flows that cross its boundary, its parts' too, each with the thing at the far end.
 * @param {Item} thing
 */
export function crossings(thing) {
  const inside = withParts(thing);
  const flows = [...inside]
    .flatMap((each) => each.relations)
    .filter(({ kind }) => kind === "item_flow");
  return flows.flatMap((flow) => {
    const [source, target] = itemsOf([flow.source, flow.target]);
    if (inside.has(source) === inside.has(target)) return [];
    const sent = inside.has(source);
    return [{ flow, sent, near: sent ? source : target, far: sent ? target : source }];
  });
}

/**
 * The names of what some flows carry, the most often said first.
 * @param {Item[]} flows
 */
export function carriedBy(flows) {
  const items = [...new Set(flows.flatMap((flow) => itemsOf(flow.items ?? [])))];
  const labels = flows.filter((flow) => !flow.items && flow.label).map((flow) => flow.label);
  return [...items.sort((a, b) => b.spans.size - a.spans.size).map(titleOf), ...labels];
}

/**
 * Its own states, or those of a composite state.
 * @param {Item} owner
 */
export const statesOf = (owner) => owner.owned.filter(({ kind }) => kind === "state");
/** @type {(owner: Item) => Item[]} */
export const statesWithin = (owner) =>
  statesOf(owner).flatMap((state) => [state, ...statesWithin(state)]);

/** The things that have states: the system first, and then those with the most. */
export function machines() {
  const size = (/** @type {Item} */ thing) =>
    thing.scope === "system" ? Infinity : statesWithin(thing).length;
  return allThings()
    .filter((thing) => statesOf(thing).length)
    .sort((a, b) => size(b) - size(a));
}

/** @type {(state: Item) => Item} */
export const machineOf = (state) =>
  isThing(state) ? state : machineOf(model.items.get(state.owner));

/** @param {Diagram} diagram */
export function machineIn(diagram) {
  const state =
    diagram.type === "state" && itemsOf(diagram.items).find(({ kind }) => kind === "state");
  return state && machineOf(state);
}

/** @param {Item} owner */
export const transitionsOf = (owner) =>
  statesWithin(owner).flatMap((state) =>
    state.relations.filter(({ kind, source }) => kind === "transition" && source === state.id),
  );

/** @param {Item} owner */
export const runLink = (owner) =>
  owner &&
  transitionsOf(owner).length > 0 &&
  link(
    ".action",
    { ...NOTHING_SELECTED, view: "run", machine: owner.id, replay: null },
    icon("play"),
    "Run it",
  );
