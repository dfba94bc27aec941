// What drives a run: the machine, its events, and the values in its guards.

import { choice, count, h, number } from "../dom.js";
import { findingRow } from "../findings.js";
import { model, titleOf } from "../model.js";
import { faint } from "../pieces.js";
import { go } from "../route.js";
import { itemsOf, machineOf, machines, statesOf, statesWithin, transitionsOf } from "../things.js";
import { eventOf, leavesOf, lineage } from "./machine.js";
import { eventName } from "./run.js";

/** @param {Driving} at */
export function runControls(at) {
  const options = machines().map(({ id, name }) => [id, name]);
  return [
    at.run.finding && witnessControls(at),
    h(
      "section",
      h("h3", "Machine"),
      choice("Machine", options, at.owner.id, (machine) =>
        go({ view: "run", machine }, { replace: true }),
      ),
    ),
    h(
      "section",
      h("h3", "State"),
      stateChoice(at, at.owner),
      !statesOf(at.owner).some(({ initial }) => initial) &&
        h("p.subtitle", "The text does not say where it starts."),
    ),
    valueControls(at),
    at.run.choice ? rivalControls(at) : eventControls(at),
  ];
}

/** @param {Driving} at */
function witnessControls({ run, acting }) {
  const { finding, script } = run;
  const next = model.items.get(script[0]?.transition);
  const toEnd = () => {
    while (run.script.length) run.advance();
  };
  const total = finding.witness.events.length;
  const ended = run.steps.length === total && run.steps.every(({ scripted }) => scripted);
  return h(
    "section.replay",
    h("h3", "Witness"),
    findingRow(finding, { view: "findings" }),
    h("p", finding.witness.words),
    next &&
      h(
        ".buttons",
        h(
          "button.primary",
          { onclick: acting(() => run.advance()), "data-focus": "next" },
          `Step ${total - script.length + 1} of ${total}: ${eventName(next)}`,
        ),
        h("button", { onclick: acting(toEnd) }, "To the end"),
      ),
    ended &&
      h(
        "p.notice.bad",
        total ? "This is where the witness ends." : "The states and values are now the witness's.",
      ),
  );
}

/** @type {(at: Driving, owner: Item) => HTMLElement} */
function stateChoice({ run, acting }, owner) {
  const path = (/** @type {Item} */ state) => lineage(state).map(titleOf).reverse().join(" › ");
  const [current] = run.now.statesIn(owner);
  const options = [...new Set([...statesWithin(owner), current])].map((state) => [
    state.id,
    path(state),
  ]);
  return choice(`State of ${owner.name}`, options, current.id, (id) =>
    acting(() => run.place(model.items.get(id)))(),
  );
}

/** @param {Driving} at */
function valueControls(at) {
  const leaves = transitionsOf(at.owner).flatMap(({ id }) => leavesOf(model.moves[id].guard));
  const variables = [...new Set(leaves.map(({ flag, amount }) => flag ?? amount))].filter(
    (index) => index !== undefined,
  );
  const others = new Set(itemsOf(leaves.map(({ state }) => state)).map(machineOf));
  others.delete(at.owner);
  const fields = [
    ...variables.map((index) => valueField(at, index)),
    ...[...others].map((owner) => h("label.value", h("span", owner.name), stateChoice(at, owner))),
  ];
  return fields.length > 0 && h("section", h("h3", "Values"), fields);
}

/** @type {(at: Driving, index: number) => HTMLElement} */
function valueField({ run, acting }, index) {
  const { name, unit } = model.variables[index];
  const value = run.now.values.get(index);
  const flag = unit === undefined;
  const input = h(
    "input",
    flag ? { type: "checkbox", checked: value === true } : { type: "number", step: "any", value },
  );
  input.dataset.focus = `variable ${index}`;
  const typed = () => (Number.isNaN(input.valueAsNumber) ? undefined : input.valueAsNumber);
  input.addEventListener(
    "input",
    acting(() => run.set(index, flag ? input.checked : typed())),
  );
  return flag
    ? h("label.value", input, h("span", name))
    : h("label.value", h("span", name), input, faint(unit));
}

/** @param {Driving} at */
function eventControls({ run, owner, acting }) {
  const eventsOf = (/** @type {Item[]} */ transitions) =>
    new Map(transitions.map((each) => [eventOf(each), each]));
  const live = eventsOf(run.now.waysOut(owner));
  const idle = [...eventsOf(transitionsOf(owner))].filter(([event]) => event && !live.has(event));
  const button = (/** @type {[string, Item]} */ [event, written]) =>
    h(
      "button.event",
      { onclick: acting(() => run.send(owner, event)), "data-focus": "event" },
      h("strong", eventName(written)),
      run.now
        .reaction(owner, event)
        .ways.map((transition) => wayLine(transition, run.now.allows(transition))),
    );
  return h(
    "section.events",
    h("h3", "Events"),
    [...live].map(button),
    !live.size && h("p.notice", "No transition leaves this state."),
    idle.length > 0 &&
      h(
        "details",
        h("summary", `${count(idle.length, "event")} of other states`),
        idle.map(button),
      ),
  );
}

/** @type {(transition: Item, truth: Truth) => HTMLElement} */
function wayLine(transition, truth) {
  const { words } = model.moves[transition.id];
  const [tone, verdict] = truth
    ? ["good", "true"]
    : truth === false
      ? ["", "false"]
      : ["warning", "needs a value"];
  return h(
    "span.subtitle",
    transition.negated && "forbidden: ",
    titleOf(transition),
    words && [` [${words}] `, h("span.badge", { class: tone }, verdict)],
  );
}

/** @param {Driving} at */
function rivalControls({ run, acting }) {
  const { owner, event, rivals } = run.choice;
  const button = (/** @type {Item} */ transition) =>
    h(
      "button.event",
      { onclick: acting(() => run.send(owner, event, transition)), "data-focus": "event" },
      h("strong", titleOf(transition)),
      faint([...transition.spans.keys()].join(", ")),
    );
  return h(
    "section.events",
    h("h3", eventName(rivals[0])),
    h(
      "p.notice.warning",
      { role: "alert" },
      "The text allows more than one transition here. Choose which is taken.",
    ),
    rivals.map(button),
    h(
      "button.quiet",
      { onclick: acting(() => (run.choice = undefined)), "data-focus": "event" },
      "Cancel",
    ),
  );
}
