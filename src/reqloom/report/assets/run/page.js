// "Run it": the controls, the machine's diagram and the trace, side by side.

import { Canvas } from "../canvas.js";
import { fill, h, icon } from "../dom.js";
import { REGION } from "../focus.js";
import { homesOf, model, titleOf } from "../model.js";
import { goneNotice } from "../nearest.js";
import { stillPicture } from "../picture.js";
import { go, link, route } from "../route.js";
import { machineOf, machines } from "../things.js";
import { witnessSources, witnessStart } from "../witness.js";
import { runControls } from "./controls.js";
import { eventOf } from "./machine.js";
import { Run } from "./run.js";
import { traceOf } from "./trace.js";

export class RunPage {
  title = "Run";
  canvas = new Canvas(({ id }) => this.#pick(model.items.get(id)));
  #controls = h("section.pane.inspector.controls", { ...REGION, "aria-label": "Controls" });
  #status = h("h1", { "aria-live": "polite" });
  #trace = h("section.pane.inspector", { ...REGION, "aria-label": "Steps" });
  #middle = h(
    "section.pane.diagram",
    { ...REGION, "aria-label": "Diagram" },
    h(".toolbar", h(".picker", this.#status), h(".buttons", this.canvas.zoomTools)),
    this.canvas.node,
  );
  #node = h(".workspace.running-machine", this.#controls, this.#middle, this.#trace);
  /** @type {Run} */
  #run;
  /** @type {{ model?: Model, replay?: string, machine?: string }} What the run was begun for. */
  #begun = {};
  /** @type {Item} */
  #owner;
  /** @type {Diagram} */
  #diagram;

  render() {
    if (!machines().length)
      return h(
        ".page",
        h("p.notice", "The text names no states or modes, so there is nothing to run."),
      );
    const finding = model.byFinding.get(route.replay);
    const asked = machines().find(({ id }) => id === route.machine);
    if ((route.replay && !finding?.witness) || (route.machine && !asked)) {
      const offer = link("", { machine: null, replay: null, view: "run" }, machines()[0].name);
      return h(".page", goneNotice(route.replay ? "such witness" : "such machine", offer));
    }
    if (model !== this.#begun.model || route.replay !== this.#begun.replay) this.#restart(finding);
    this.#owner = asked ?? this.#owner;
    this.#draw();
    return this.#node;
  }

  /** For a printer, which can show neither the controls nor a diagram that moves. */
  printable() {
    if (!this.#diagram || !this.#node.isConnected) return this.render();
    return h(
      ".page",
      h("h1", this.#status.textContent),
      stillPicture(this.#diagram).node,
      h(".inspector", traceOf(this.#run)),
    );
  }

  /** @param {Finding} [finding] */
  #restart(finding) {
    this.#run = new Run(finding);
    this.#begun = { model, replay: route.replay };
    const state = finding && [...witnessSources(finding), ...witnessStart(finding)][0];
    this.#owner = state ? machineOf(state) : machines()[0];
  }

  /** @type {Driving["acting"]} */
  #acting = (change) => () => {
    const before = this.#run.steps.length;
    change();
    const last = this.#run.steps.at(-1);
    // A witness goes from machine to machine, and the diagram follows it.
    if (last?.scripted && this.#run.steps.length !== before) this.#owner = last.owner;
    go({ view: "run", machine: this.#owner.id }, { replace: true });
  };

  /** @param {Item} [item] */
  #pick(item) {
    if (item?.kind === "transition" && !item.negated)
      this.#acting(() => this.#run.send(this.#owner, eventOf(item)))();
  }

  #draw() {
    const [run, owner, acting] = [this.#run, this.#owner, this.#acting];
    const states = run.now.statesIn(owner);
    fill(this.#status, `${owner.name} is in `, h("strong", states.map(titleOf).join(" and ")));
    fillAroundTyping(this.#controls, runControls({ run, owner, acting }));
    const tools = [
      h("button", { onclick: acting(() => run.back()) }, icon("undo"), "Back"),
      h("button", { onclick: acting(() => this.#restart(run.finding)) }, "Restart"),
    ];
    fill(
      this.#trace,
      h(".row-head", h("h2", "Steps"), h(".spacer"), run.steps.length > 0 && tools),
      traceOf(run),
    );
    this.#show(states, run.steps.at(-1)?.fired ?? []);
  }

  /**
   * A large machine has several diagrams. The one with the last step is best.
   * @param {Item[]} states
   * @param {Item[]} fired
   */
  async #show(states, fired) {
    const drawn = states.flatMap(homesOf).filter(({ type }) => type === "state");
    const withStep = drawn.find((diagram) => fired.some(({ id }) => diagram.items.includes(id)));
    this.#diagram = withStep ?? drawn.find((diagram) => diagram === this.#diagram) ?? drawn[0];
    if (!this.#diagram) return this.canvas.say(h("p", "No diagram shows this state."));
    const among = (/** @type {Item[]} */ items, /** @type {string} */ id) =>
      items.some((item) => item.id === id);
    if (await this.canvas.show(this.#diagram))
      this.canvas.light(
        ({ id }) => (among(states, id) ? "lit" : among(fired, id) && "incidental"),
        states.map(({ id }) => id).join(),
      );
  }
}

/**
 * As `fill`, but a field that is being typed in stays, with its caret and a half-written number.
 * @type {(parent: HTMLElement, content: Content[]) => void}
 */
function fillAroundTyping(parent, content) {
  const typing = parent.querySelector("input[type=number]:focus");
  if (!typing) return void fill(parent, content);
  fill(parent.querySelector(".events"), [...h("div", content).querySelector(".events").childNodes]);
}
