// The steps of a run, each with the requirements that fired.

import { firstOf, h } from "../dom.js";
import { passagesOf, titleOf } from "../model.js";
import { quotation } from "../passage.js";
import { faint } from "../pieces.js";

/** @param {Driving["run"]} run */
export function traceOf(run) {
  if (!run.steps.length)
    return h(
      "p.subtitle",
      "Choose an event. Each step is listed here, with the requirements that it rests on.",
    );
  return h("ol.trace", { reversed: true }, run.steps.map(stepEntry).reverse());
}

/** @param {Step} step */
function stepEntry({ owner, event, fired, forbidden, remark }) {
  const quoted = (/** @type {Item} */ transition) =>
    firstOf(passagesOf(transition.spans.keys()), 3, (passage) => quotation(passage, [transition]));
  return h(
    "li",
    h("strong", event),
    fired.map((transition) => [
      h(
        "p.move",
        `${owner.name}: ${titleOf(transition)}`,
        transition.effect && faint(` / ${transition.effect}`),
      ),
      quoted(transition),
    ]),
    remark && h("p.subtitle", remark),
    forbidden.map((transition) => [
      h("p.notice.bad", `The text forbids ${titleOf(transition)}.`),
      quoted(transition),
    ]),
  );
}
