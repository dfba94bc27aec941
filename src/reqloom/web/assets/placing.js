// Moving a block in the parts tree, and naming what it exchanges something with.

import { model } from "../../report/assets/model.js";
import { render } from "../../report/assets/shell.js";
import { factsOf, isThing, withParts } from "../../report/assets/things.js";
import { settle } from "./answering.js";
import { openDialog, pickerField } from "./dialog.js";
import { nearby } from "./fields.js";
import { currentQuestion } from "./questions.js";
import { complain, correct, toast } from "./saving.js";

/** @param {Item} item */
export const isMovable = (item) => item?.kind === "block" && item.scope !== "system";

/**
 * Under `whole`, or outside the system if that is null. Nothing goes inside itself.
 * @type {(part: Item, whole: Item | null) => boolean}
 */
export const mayMove = (part, whole) =>
  isMovable(part) &&
  (!whole || (whole.kind === "block" && !(isThing(part) && withParts(part).has(whole))));

/**
 * `former` is the one whole that it leaves, where it may have others.
 * @type {(part: Item, whole: Item | null, former?: Item) => void}
 */
export function move(part, whole, former) {
  if (!mayMove(part, whole)) return toast("That cannot be moved there.");
  const request = {
    move: { id: part.id },
    under: whole ? { id: whole.id } : {},
    out_of: whole && former && wholesOf(part).length > 1 ? { id: former.id } : undefined,
  };
  const question = currentQuestion();
  if (isThing(part) && (!whole || isThing(whole))) showMoved(part, whole);
  const asked = question?.items[0] === part && ["thing", "place"].includes(question.sheet.topic);
  (asked ? settle([question], [request]) : correct(request)).catch(complain);
  render();
}

/** @param {Item} part */
const wholesOf = (part) =>
  Object.values(model.things).filter(({ parts }) => parts.some(([id]) => id === part.id));

/** @type {(part: Item, whole: Item | null) => void} */
function showMoved(part, whole) {
  for (const facts of wholesOf(part)) facts.parts = facts.parts.filter(([id]) => id !== part.id);
  if (whole) factsOf(whole).parts.push([part.id, null]);
  const wholes = whole ? [whole.id, ...factsOf(whole).wholes] : [];
  Object.assign(factsOf(part), { wholes, outside: !whole });
}

/** A name is typed and Enter ends it: there is nothing else to fill in. */
function pickOne(title, label, candidates, act) {
  const onpick = (/** @type {Item} */ picked) => {
    dialog.close();
    act(picked);
  };
  const { node } = pickerField(label, candidates, undefined, { onpick });
  const dialog = openDialog({ title, body: node });
}

/** @param {Item} part */
export function pickWhole(part) {
  if (!isMovable(part)) return;
  const doubtful = model.suggestions.filter((item) => item.kind === "block" && item !== part);
  const wholes = [...nearby(["block"], part.spans.keys()), ...doubtful];
  const fitting = wholes.filter((whole) => mayMove(part, whole));
  pickOne(`Move “${part.name}”`, "Part of", fitting, (whole) => move(part, whole));
}

/** @type {(thing: Item, sends: boolean) => void} */
export function pickPartner(thing, sends) {
  const others = nearby(["block", "actor"], thing.spans.keys()).filter((it) => it !== thing);
  const relate = (/** @type {Item} */ other) => {
    const [source, target] = (sends ? [thing, other] : [other, thing]).map(({ id }) => ({ id }));
    correct({ relate: "item_flow", source, target }).catch(complain);
  };
  pickOne(`Add a flow of “${thing.name}”`, sends ? "Sends to" : "Receives from", others, relate);
}
