// The case that shows a finding.

import { h, icon } from "./dom.js";
import { model, nameOf, titleOf } from "./model.js";
import { faint } from "./pieces.js";
import { currentDiagram, link, NOTHING_SELECTED } from "./route.js";
import { itemsOf, machineOf } from "./things.js";

/** @param {Finding} finding */
export function witnessPart(finding) {
  const { witness } = finding;
  if (!witness) return null;
  const moves = itemsOf(witness.events.map(({ transition }) => transition));
  const move = (/** @type {Item} */ transition) =>
    h(
      "li",
      transition.label || "No event",
      faint(` ${nameOf(machineOf(model.items.get(transition.source)).id)}: ${titleOf(transition)}`),
    );
  const drawn = model.bySlug.has(witness.diagram) && witness.diagram !== currentDiagram()?.slug;
  /** @type {Changes} */
  const replay = { ...NOTHING_SELECTED, view: "run", machine: null, replay: finding.id };
  return h(
    "section.witness",
    h("h3", "A case that shows it"),
    h("p", witness.words),
    witness.stated.length > 0 && h("p.subtitle", witness.stated.join("; ")),
    moves.length > 0 && h("ol", moves.map(move)),
    h(
      ".buttons",
      witnessStart(finding).length > 0 && link(".action", replay, icon("play"), "Replay it"),
      drawn && link(".action", { diagram: witness.diagram }, "Show its diagram"),
    ),
  );
}

/**
 * The states that a witness's events leave, and then those that the finding's transitions do.
 * @param {Finding} finding
 */
export function witnessSources({ witness, elements }) {
  const moves = itemsOf([...witness.events.map(({ transition }) => transition), ...elements]);
  return itemsOf(moves.filter(({ kind }) => kind === "transition").map(({ source }) => source));
}

/**
 * The states in which a witness begins. For a machine that it does not name, its transitions tell.
 * @param {Finding} finding
 */
export function witnessStart(finding) {
  const [named, sources] = [itemsOf(finding.witness.start), witnessSources(finding)];
  const isFirst = (/** @type {Item} */ state, /** @type {number} */ at) =>
    ![...named, ...sources.slice(0, at)].some((other) => machineOf(other) === machineOf(state));
  return [...named, ...sources.filter(isFirst)];
}
