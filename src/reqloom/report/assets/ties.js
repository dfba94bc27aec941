// The evidence for an arrow in a requirement diagram.

import { h } from "./dom.js";
import { itemLink } from "./links.js";
import { model, sectionName } from "./model.js";
import { quotation } from "./passage.js";
import { part } from "./pieces.js";

/**
 * @param {Passage} passage
 * @param {string} end The arrow's other end: a thing's ID, a requirement's key, or "section".
 */
export function inspectTie(passage, end) {
  const [thing, other] = [model.items.get(end), model.byKey.get(end)];
  const { kind, title, reason } = thing
    ? satisfaction(thing, passage)
    : other
      ? linkBetween(passage, other)
      : containment(passage);
  const quoted = [passage, other].filter(Boolean);
  return [
    h("header", h(".row-head", h("span.tag.hue-requirement", kind)), h("h2", title)),
    h("p", reason),
    part("Source", quoted, (each) => quotation(each, thing ? [thing] : [])),
    part("Elements", thing ? [thing] : [], itemLink),
  ];
}

/** @type {(thing: Item, passage: Passage) => Tie} */
const satisfaction = (thing, passage) => ({
  kind: "Satisfy",
  title: `${thing.name} → ${passage.key}`,
  reason: `${passage.key} places an obligation on ${thing.name}.`,
});

/** @type {(passage: Passage) => Tie} */
const containment = (passage) => ({
  kind: "Containment",
  title: `${sectionName(passage.section)} → ${passage.key}`,
  reason: `The document has ${passage.key} in this section.`,
});

/** @type {(passage: Passage, other: Passage) => Tie} */
function linkBetween(passage, other) {
  const said = [
    [passage, other],
    [other, passage],
  ].flatMap(([from, to]) =>
    (from.links ?? [])
      .filter(([, id]) => id === to.id)
      .map(([kind]) => `${from.key} has the link “${kind}” to ${to.key}.`),
  );
  if (said.length)
    return { kind: "Link", title: `${passage.key} → ${other.key}`, reason: said.join(" ") };
  const reason = `The number ${passage.id} continues ${other.id}.`;
  return { kind: "Containment", title: `${other.key} → ${passage.key}`, reason };
}
