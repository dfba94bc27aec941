// Saying what else a correction will do, before it is made.

import { firstOf, h } from "../../report/assets/dom.js";
import { describeItems, itemLabel, standingOf } from "../../report/assets/elements.js";
import { isPassage, model, titleOf } from "../../report/assets/model.js";
import { returnedBadge } from "../../report/assets/returned.js";
import { kindTag } from "../../report/assets/vocabulary.js";
import { api } from "./api.js";
import { openDialog } from "./dialog.js";
import { passageSummary } from "./queue.js";
import { correct, saving } from "./saving.js";

/** Resolves to the items that it would remove or move, besides those that it names. */
export async function consequencesOf(request, named) {
  await saving.queue;
  const { removed, moved } = await api("POST", "consequences", request);
  const own = new Set(named.map((item) => item.id));
  const others = (ids) => ids.map((id) => !own.has(id) && model.items.get(id)).filter(Boolean);
  return { removed: others(removed), moved: others(moved) };
}

export function listOf(heading, items) {
  const entry = (row) =>
    isPassage(row)
      ? h(".entry", returnedBadge(), passageSummary(row))
      : h(".entry", kindTag(row.kind), itemLabel(row), row.status && standingOf(row));
  return (
    items.length > 0 &&
    h("section.listed", heading && h("h3", heading), h("div", firstOf(items, 20, entry)))
  );
}

export const alsoRemoved = (items) => listOf(`This also removes ${describeItems(items)}`, items);

/** Makes the correction at once if it takes nothing else along, and otherwise asks. */
export async function correctOrAsk(request, item) {
  const { removed, moved } = await consequencesOf(request, [item]);
  if (!removed.length && !moved.length) return correct(request);
  const moving = `This also moves ${describeItems(moved)}, to keep the transitions`;
  openDialog({
    title: `Change more than “${titleOf(item)}”?`,
    body: [listOf(moving, moved), alsoRemoved(removed)],
    verb: "Change them all",
    submit: () => correct(request),
  });
}
