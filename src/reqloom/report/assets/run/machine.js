// The model's state machines at work. They run side by side, and take events one at a time.

import { number } from "../dom.js";
import { model } from "../model.js";
import { isThing, itemsOf, machineOf, machines, statesOf, transitionsOf } from "../things.js";

/** @param {Item} transition */
export const eventOf = (transition) => model.moves[transition.id].event;

/**
 * A state, and those around it.
 * @type {(state: Item) => Item[]}
 */
export const lineage = (state) =>
  isThing(state) ? [] : [state, ...lineage(model.items.get(state.owner))];

/**
 * Whether two states can be active at once.
 * @type {(one: Item, other: Item) => boolean}
 */
function areCompatible(one, other) {
  const rivals = (/** @type {Item} */ a, /** @type {Item} */ b) =>
    a !== b && a.owner === b.owner && a.region === b.region;
  return !lineage(one).some((a) => lineage(other).some((b) => rivals(a, b)));
}

/**
 * The variables and states that a guard reads.
 * @type {(guard?: Guard) => Guard[]}
 */
export function leavesOf(guard) {
  if (!guard) return [];
  const operands = guard.and ?? guard.or ?? (guard.not && [guard.not]);
  return operands ? operands.flatMap(leavesOf) : [guard];
}

/** @type {(amount: number, range: Guard) => boolean} */
function isInRange(amount, { low, high, open: [aboveOnly, belowOnly] }) {
  const above = low === null || amount > low || (amount === low && !aboveOnly);
  return above && (high === null || amount < high || (amount === high && !belowOnly));
}

/** @type {(truths: Truth[], deciding: boolean) => Truth} */
const combined = (truths, deciding) =>
  truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
/** @type {(truth: Truth) => Truth} */
const denied = (truth) => (truth === undefined ? undefined : !truth);

/** Where every machine is, and what every variable holds. No method changes it. */
export class Situation {
  /**
   * @param {Item[]} active With each state, those around it.
   * @param {Map<number, boolean | number>} values
   */
  constructor(active = [], values = new Map()) {
    this.active = active;
    this.values = values;
  }

  /** A machine whose start the text does not give begins in its first state with a way out. */
  static initial() {
    const starts = machines().flatMap((owner) => {
      const states = statesOf(owner);
      const sources = transitionsOf(owner).map(({ source }) => model.items.get(source));
      const start = (/** @type {string} */ region) => {
        const own = (/** @type {Item} */ state) => lineage(state).at(-1).region === region;
        return (
          states.find((state) => own(state) && state.initial) ??
          sources.find(own) ??
          states.find(own)
        );
      };
      return [...new Set(states.map(({ region }) => region))].map(start);
    });
    return starts.reduce((situation, state) => situation.entering(state), new Situation());
  }

  /** @param {Iterable<[number, boolean | number]>} values */
  having(values) {
    return new Situation(this.active, new Map([...this.values, ...values]));
  }

  /**
   * Leaves what cannot be active with `state`. Each region that is then empty gets its initial state.
   * @param {Item} state
   */
  entering(state) {
    const kept = this.active.filter((other) => areCompatible(other, state));
    const active = new Set([...kept, ...lineage(state)]);
    for (const owner of active) {
      for (const inner of statesOf(owner).filter(({ initial }) => initial))
        if ([...active].every((other) => areCompatible(other, inner))) active.add(inner);
    }
    return new Situation([...active], this.values);
  }

  /**
   * Its source is left and its target entered afresh, with all that is inside them.
   * @param {Item} transition
   */
  after(transition) {
    const ends = itemsOf([transition.source, transition.target]);
    const kept = this.active.filter(
      (state) => !lineage(state).some((outer) => ends.includes(outer)),
    );
    return new Situation(kept, this.values).entering(ends[1]);
  }

  /**
   * The innermost active states of one machine.
   * @param {Item} owner
   */
  statesIn(owner) {
    const own = this.active.filter((state) => machineOf(state) === owner);
    return own.filter((state) => !own.some((other) => other.owner === state.id));
  }

  /**
   * The transitions that leave an active state of one machine.
   * @param {Item} owner
   */
  waysOut(owner) {
    return transitionsOf(owner).filter(({ source }) => this.active.some(({ id }) => id === source));
  }

  /**
   * @param {Item} transition
   * @returns {Truth}
   */
  allows(transition) {
    const guard = model.moves[transition.id].guard;
    if (!guard?.otherwise) return !guard || this.#holds(guard);
    const others = model.items
      .get(transition.source)
      .relations.filter(
        (other) =>
          other.source === transition.source &&
          other.kind === "transition" &&
          !other.negated &&
          eventOf(other) === eventOf(transition) &&
          !model.moves[other.id].guard?.otherwise,
      );
    return denied(
      combined(
        others.map((other) => this.allows(other)),
        true,
      ),
    );
  }

  /**
   * @param {Guard} guard
   * @returns {Truth}
   */
  #holds(guard) {
    const each = (/** @type {Guard[]} */ operands) =>
      operands.map((operand) => this.#holds(operand));
    if (guard.and) return combined(each(guard.and), false);
    if (guard.or) return combined(each(guard.or), true);
    if (guard.not) return denied(this.#holds(guard.not));
    if (guard.state) return this.active.some(({ id }) => id === guard.state);
    if (guard.amount === undefined) return this.values.get(guard.flag) === true;
    const amount = this.values.get(guard.amount);
    return typeof amount === "number" ? isInRange(amount, guard) : undefined;
  }

  /**
   * What an event would do. As in UML, an inner state's transition goes before an outer one's, and
   * each concurrent region takes its own. `rivals` are those between which the text does not choose.
   * @param {Item} owner
   * @param {string} event
   */
  reaction(owner, event) {
    const ways = this.waysOut(owner).filter((transition) => eventOf(transition) === event);
    const open = ways.filter((transition) => this.allows(transition));
    const sourcesOf = (/** @type {Item} */ transition) =>
      lineage(model.items.get(transition.source));
    const permitted = open.filter(({ negated }) => !negated);
    const firing = permitted.filter(
      ({ source }) =>
        !permitted.some((inner) =>
          sourcesOf(inner)
            .slice(1)
            .some(({ id }) => id === source),
        ),
    );
    const compete = (/** @type {Item} */ a, /** @type {Item} */ b) =>
      !areCompatible(model.items.get(a.target), model.items.get(b.target)) ||
      (a.source === b.source && a.target !== b.target);
    return {
      ways,
      firing,
      rivals: firing.filter((one) => firing.some((other) => compete(one, other))),
      forbidden: open.filter(({ negated }) => negated),
    };
  }
}
