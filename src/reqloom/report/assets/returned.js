// Requirements that are new or have changed under a correction.

import { app } from "./app.js";
import { h, number } from "./dom.js";
import { isReturned, model } from "./model.js";
import { faint, part } from "./pieces.js";
import { capitalised } from "./vocabulary.js";

export const returnedBadge = () =>
  h(
    "span.badge.warning",
    { title: "New, changed or read differently since it was corrected" },
    "Changed",
  );

/**
 * Those that override the text come first, since they are the ones that can hide something.
 * @param {Passage[]} passages
 * @param {Item} item
 */
export function doubtsPart(passages, item = undefined) {
  const pairs = passages
    .filter(isReturned)
    .flatMap((passage) => passage.doubts.map((doubt) => ({ doubt, passage })))
    .filter(({ doubt }) => !item || doubt.item === item.id)
    .sort((a, b) => b.doubt.sides.length - a.doubt.sides.length);
  return part("Earlier corrections", pairs, doubtCard, 3);
}

/** @param {{ doubt: Doubt, passage: Passage }} earlier */
function doubtCard({ doubt, passage }) {
  const item = model.items.get(doubt.item);
  /** @param {string} name */
  const label = (name) =>
    name === "label" && item?.kind === "transition" ? "Trigger" : capitalised(name);
  /** @param {Doubt["sides"][number]} sides */
  const side = ([name, mine, read]) => [
    h(".subtitle.property", label(name)),
    h("div", { class: doubt.applies && "in-force" }, mine || faint("none")),
    h("div", { class: item && !doubt.applies && "in-force" }, read || faint("none")),
  ];
  const state = doubt.applies ? h("span.badge", "Applied") : h("span.badge.warning", "Not applied");
  return h(
    ".doubt",
    h(".row-head", h("span.key", `No. ${doubt.number}`), h(".spacer"), state),
    h("p", doubt.correction),
    doubt.sides.length > 0 &&
      h(".sides", h("b", "Your correction"), h("b", "New reading"), doubt.sides.map(side)),
    doubt.former_text && h("p.subtitle", `${passage.key} said: ${doubt.former_text}`),
    item && doubt.sides.length > 0 && app.actions?.doubt(doubt, item),
  );
}
