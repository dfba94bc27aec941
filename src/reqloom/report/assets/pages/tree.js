// The parts tree, by which one goes down from the system.

import { addTo, h } from "../dom.js";
import { focusables, moveByArrows, oneTabStop } from "../focus.js";
import { link } from "../route.js";
import { allThings, factsOf, partsOf, toBlock, weightiestFirst } from "../things.js";

/**
 * It is open along the way to `current`.
 * @param {Item} [current]
 */
export function partsTree(current) {
  const path = new Set(current ? [current.id, ...factsOf(current).wholes] : []);
  /** @type {(thing: Item, above: Item[]) => HTMLElement} */
  const branch = (thing, above) => {
    const parts = factsOf(thing).parts.length;
    const entry = link(
      "",
      toBlock(thing),
      h("span", thing.name),
      parts > 0 && h("span.total", parts),
    );
    entry.dataset.focus = thing.id;
    if (thing === current) entry.ariaCurrent = "page";
    const open =
      parts > 0 && (path.has(thing.id) || thing.scope === "system") && !above.includes(thing);
    return h(
      "li",
      entry,
      open &&
        h(
          "ul",
          partsOf(thing).map((part) => branch(part, [...above, thing])),
        ),
    );
  };
  /** @type {Map<string, Item[]>} */
  const roots = new Map([
    ["System", []],
    ["Around it", []],
    ["Not placed", []],
  ]);
  for (const thing of allThings().filter((each) => !factsOf(each).wholes.length))
    addTo(
      roots,
      thing.scope === "system" ? "System" : factsOf(thing).outside ? "Around it" : "Not placed",
      thing,
    );
  const groups = [...roots].map(
    ([title, things]) =>
      things.length > 0 && [
        h("h2", title),
        h(
          "ul",
          weightiestFirst(things).map((thing) => branch(thing, [])),
        ),
      ],
  );
  const tree = h("nav.tree", { "aria-label": "Parts tree" }, groups);
  oneTabStop(focusables(tree), tree.querySelector("[aria-current]"));
  moveByArrows(tree);
  return tree;
}
