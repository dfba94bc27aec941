// The parts tree, in which a block is moved by dragging or by keys.

import { count, h } from "../../report/assets/dom.js";
import { standingOf } from "../../report/assets/elements.js";
import { link, route, selection, toItem } from "../../report/assets/route.js";
import { itemFilter } from "../../report/assets/search.js";
import { shell } from "../../report/assets/shell.js";
import { allThings, factsOf, itemsOf } from "../../report/assets/things.js";
import { isMovable, mayMove, move } from "./placing.js";
import { toast } from "./saving.js";

const OUTSIDE = "Outside the system";
const { compare: byAlphabet } = new Intl.Collator("en", { numeric: true });

/** @type {Branch} */
let dragged;

/** @param {Item[]} things */
const inOrder = (things) =>
  things.filter((thing) => !thing.rejected).sort((a, b) => byAlphabet(a.name, b.name));

/** @type {(thing: Item, above?: Item[]) => Branch[]} */
function branchesOf(thing, above = []) {
  const parts = above.includes(thing) ? [] : itemsOf(factsOf(thing).parts.map(([id]) => id));
  const below = inOrder(parts).flatMap((part) => branchesOf(part, [...above, thing]));
  return [{ thing, above }, ...below];
}

/** @param {Item} thing */
function groupOf(thing) {
  if (thing.scope === "system") return "The system";
  if (thing.kind === "actor") return "Actors";
  if (factsOf(thing).outside) return OUTSIDE;
  const onlyADomain =
    thing.diagrams.length && thing.diagrams.every(({ type }) => type === "problem");
  return onlyADomain ? "Only in problem diagrams" : "Not placed";
}

/** @returns {(Branch | string)[]} */
function treeRows() {
  const roots = inOrder(allThings().filter((thing) => !factsOf(thing).wholes.length));
  const groups = ["The system", OUTSIDE, "Not placed", "Actors", "Only in problem diagrams"];
  const matches = itemFilter();
  return groups.flatMap((group) => {
    const branches = roots
      .filter((root) => groupOf(root) === group)
      .flatMap((root) => branchesOf(root));
    const found = new Set(
      branches.flatMap(({ thing, above }) => (matches(thing) ? [thing, ...above] : [])),
    );
    const shown = branches.filter(({ thing }) => found.has(thing));
    return shown.length || group === OUTSIDE ? [group, ...shown] : [];
  });
}

/** @type {(node: HTMLElement, whole: Item | null) => HTMLElement} */
function takingDrops(node, whole) {
  const fits = () => dragged && mayMove(dragged.thing, whole);
  for (const name of ["dragenter", "dragover"])
    node.addEventListener(name, (event) => {
      if (fits()) event.preventDefault();
      node.classList.toggle("drop-here", fits());
    });
  node.addEventListener("dragleave", () => node.classList.remove("drop-here"));
  node.addEventListener("drop", (event) => {
    event.preventDefault();
    if (fits()) move(dragged.thing, whole, dragged.above.at(-1));
    dragged = undefined;
  });
  return node;
}

/** @type {(branch: Branch, selected: Selected) => HTMLElement} */
function branchRow(branch, selected) {
  const { thing, above } = branch;
  const row = link(".row.branch", toItem(thing), h("span.label", thing.name), standingOf(thing));
  row.style.setProperty("--depth", String(above.length));
  row.dataset.focus = thing.id;
  row.ariaDescription = above.length ? `Part of ${above.at(-1).name}` : null;
  row.draggable = isMovable(thing);
  row.classList.toggle("selected", thing === selected.item);
  row.addEventListener("dragstart", () => (dragged = branch));
  row.addEventListener("dragend", () => (dragged = undefined));
  return takingDrops(row, thing);
}

/** @type {View<Branch>} */
export const partsView = {
  title: "Tree",
  rowHeight: 30,
  filters: () => ["Drag a block, or press", [">", "<", "p", "o"].map((key) => h("kbd", key))],
  rows: () => treeRows().map((row) => (typeof row === "string" ? { group: row } : row)),
  summary: (rows) => count(rows.filter(({ thing }) => thing).length, "thing"),
  destination: ({ thing }) => thing && toItem(thing),
  isSelected: ({ thing }, selected) => Boolean(thing) && thing === selected.item,
  row(row, selected) {
    if (row.thing) return branchRow(row, selected);
    const heading = h("h3.section", row.group);
    return row.group === OUTSIDE ? takingDrops(heading, null) : heading;
  },
};

/** @returns {Branch} */
const selectedBranch = () =>
  route.view === "tree" && shell.rows.find(({ thing }) => thing && thing === selection().item);

/** Under the block above it, as in an outline. */
export function indent() {
  const branch = selectedBranch();
  if (!branch) return;
  const before = shell.rows.slice(0, shell.rows.indexOf(branch));
  const elder = before.findLast(({ above }) => !above || above.length <= branch.above.length);
  if (elder?.above?.length === branch.above.length)
    move(branch.thing, elder.thing, branch.above.at(-1));
  else toast("There is no block above it to go under. Press p to name its whole.");
}

export function outdent() {
  const branch = selectedBranch();
  if (branch?.above?.length) move(branch.thing, branch.above.at(-2) ?? null, branch.above.at(-1));
}
