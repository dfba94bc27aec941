// One engineer's run: the steps taken so far, and the witness that it follows.

import { number } from "../dom.js";
import { model } from "../model.js";
import { machineOf, transitionsOf } from "../things.js";
import { witnessStart } from "../witness.js";
import { eventOf, Situation } from "./machine.js";

export class Run {
  /** @type {Step[]} */
  steps = [];
  /** @type {{ owner: Item, event: string, rivals: Item[] }} A choice that the text leaves open. */
  choice;

  /** @param {Finding} [finding] One with a witness. */
  constructor(finding) {
    this.finding = finding;
    const starts = finding ? witnessStart(finding) : [];
    const placed = starts.reduce((now, state) => now.entering(state), Situation.initial());
    this.now = placed.having(finding?.witness.values ?? []);
  }

  /** The witness's events that are still to come. A step of the engineer's own leaves its path. */
  get script() {
    const following = this.finding && this.steps.every(({ scripted }) => scripted);
    const events = following ? this.finding.witness.events.slice(this.steps.length) : [];
    return events.every(({ transition }) => model.items.has(transition)) ? events : [];
  }

  /** @type {(variable: number, value: boolean | number) => void} */
  set(variable, value) {
    this.now = this.now.having([[variable, value]]);
    this.choice = undefined;
  }

  /** @param {Item} state */
  place(state) {
    /** @type {Omit<Step, "before">} */
    const step = {
      owner: machineOf(state),
      event: `Put in ${state.name}`,
      fired: [],
      forbidden: [],
    };
    this.#take(step);
    this.now = this.now.entering(state);
  }

  /** @type {(owner: Item, event: string, chosen?: Item) => void} */
  send(owner, event, chosen) {
    const { ways, firing, rivals, forbidden } = this.now.reaction(owner, event);
    if (rivals.length && !chosen) {
      this.choice = { owner, event, rivals };
      return;
    }
    const fired = firing.filter(
      (transition) => !rivals.includes(transition) || transition.target === chosen.target,
    );
    const unknown = ways.some((transition) => this.now.allows(transition) === undefined);
    const why = unknown
      ? "a guard needs a value"
      : ways.some(({ negated }) => !negated)
        ? "no guard holds"
        : "no transition takes it here";
    const written = transitionsOf(owner).find((transition) => eventOf(transition) === event);
    const remark = fired.length ? undefined : `Nothing happens: ${why}.`;
    this.#take({ owner, event: eventName(written), fired, forbidden, remark });
  }

  /** Takes the witness's next event, and says so if the machine here would not. */
  advance() {
    const [{ transition: id, values }] = this.script;
    const transition = model.items.get(id);
    const owner = machineOf(model.items.get(transition.source));
    this.now = this.now.having(values);
    const possible = this.now.waysOut(owner).includes(transition) && this.now.allows(transition);
    const remark = possible
      ? undefined
      : "The states and values set here do not enable this step of the witness.";
    this.#take({
      owner,
      event: eventName(transition),
      fired: [transition],
      forbidden: [],
      remark,
      scripted: true,
    });
  }

  back() {
    this.now = this.steps.pop()?.before ?? this.now;
    this.choice = undefined;
  }

  /** @param {Omit<Step, "before">} step */
  #take(step) {
    this.steps.push({ ...step, before: this.now });
    this.now = step.fired.reduce((now, transition) => now.after(transition), this.now);
    this.choice = undefined;
  }
}

/** @param {Item} transition */
export const eventName = (transition) => model.moves[transition.id].name || "No event";
