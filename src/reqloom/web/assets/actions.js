// Accepting and rejecting, and the buttons for every correction.

import { h } from "../../report/assets/dom.js";
import { describeItems } from "../../report/assets/elements.js";
import {
  isOpen,
  isPassage,
  isRelation,
  isReturned,
  model,
  openGap,
  passagesOf,
} from "../../report/assets/model.js";
import {
  go,
  NOTHING_SELECTED,
  route,
  selection,
  toItem,
  toPassage,
} from "../../report/assets/route.js";
import { inSection } from "../../report/assets/search.js";
import { render, shell, step } from "../../report/assets/shell.js";
import { askAfter, say } from "./answering.js";
import { otherAnswers } from "./asking.js";
import { addElement, addRelation, quoteOf, selectedWords } from "./authoring.js";
import { alsoRemoved, consequencesOf, listOf } from "./consequences.js";
import { openDialog } from "./dialog.js";
import {
  correctAgain,
  dismiss,
  edit,
  merge,
  reference,
  rename,
  retype,
  useNewReading,
} from "./editors.js";
import { offerLikes } from "./likes.js";
import { isMovable, pickWhole } from "./placing.js";
import { currentQuestion } from "./questions.js";
import { complain, correct, toast } from "./saving.js";

export const isUndecided = (item) => !item.status && !item.rejected;

/** What awaits a decision. Wiring and packages follow other decisions, and suggestions can wait. */
export const undecided = (items) =>
  items.filter((item) => isUndecided(item) && !item.supporting && !item.withheld);

/** The page shows a decision at once, so that a quick reviewer never waits for the disk. */
export function decide(verb, items) {
  const affected = verb === "accept" ? items : items.flatMap(withDependants);
  const offer = items.length === 1 && !isPassage(items[0]) ? offerLikes(verb, items[0]) : undefined;
  const asked = currentQuestion();
  const next = route.view !== "queue" && following(affected);
  for (const item of affected)
    Object.assign(item, verb === "accept" ? { status: "accepted" } : { rejected: true });
  const saved = correct({ [verb]: items.map(reference) }, offer);
  if (asked && !currentQuestion()) askAfter(asked.id);
  else if (next) go(next, { replace: true });
  else render();
  return saved;
}

/** What cannot stay once `item` is deleted, as far as the page can tell. */
export function withDependants(item) {
  const outlives = (owned) =>
    model.rules.owners[owned.kind]?.includes(model.items.get(item.owner)?.kind ?? "");
  return [
    item,
    ...item.relations.filter(
      (relation) => !relation.items?.includes(item.id) && item.kind !== "port",
    ),
    ...item.owned.filter((owned) => !outlives(owned)).flatMap(withDependants),
  ];
}

/** Where to go once `items` are decided: on down the list, if the selection is among them. */
function following(items) {
  const { item, passage } = selection();
  const decided = new Set(items);
  const inList = route.view === "document" ? passage : (item ?? passage);
  const rows = shell.rows.map((row) => row.thing ?? row);
  const index = rows.indexOf(inList);
  if (index < 0 || (item && !decided.has(item))) return undefined;
  const left = (row) =>
    !row.group &&
    (isPassage(row) ? awaiting([row]) : undecided([row])).some((it) => !decided.has(it));
  const next = [...rows.slice(index + 1), ...rows.slice(0, index)].find(left);
  return next ? (isPassage(next) ? toPassage(next) : toItem(next))() : NOTHING_SELECTED;
}

/** Rejecting requirements spares what other requirements also support. */
function onlyFrom(passages) {
  const keys = new Set(passages.map((passage) => passage.key));
  return itemsFrom(passages).filter((item) => [...item.spans.keys()].every((key) => keys.has(key)));
}

const itemsFrom = (passages) =>
  undecided([...new Set(passages.flatMap((passage) => passage.items))]);

/** A changed requirement awaits a decision itself, even if all that came from it has one. */
const awaiting = (passages) => [...passages.filter(isReturned), ...itemsFrom(passages)];

export function acceptSelection() {
  if (currentQuestion()) return say(currentQuestion(), true);
  const { item, passage } = selection();
  const items = item ? [item].filter(isUndecided) : passage ? awaiting([passage]) : [];
  if (items.length) decide("accept", items).catch(complain);
  else step(1);
}

export function rejectSelection() {
  if (currentQuestion()?.sheet.topic !== "changed" && currentQuestion())
    return say(currentQuestion(), false);
  const { item, passage } = selection();
  const items = item ? [item].filter((it) => !it.rejected) : passage ? onlyFrom([passage]) : [];
  if (items.length) decide("delete", items).catch(complain);
}

export function dismissSelection() {
  const { passage, finding = passage && openGap(passage) } = selection();
  if (finding && isOpen(finding)) dismiss(finding);
}

export function confirmBulk(verb, items, more) {
  const name = verb === "accept" ? "Accept" : "Reject";
  openDialog({
    title: `${name} ${describeItems(items)}?`,
    body: [listOf("", items), more, h("p.subtitle", "One undo takes it all back.")],
    verb: name,
    submit: () => decide(verb, items),
  });
}

function acceptAll(items) {
  if (items.length) confirmBulk("accept", items);
  else toast("Nothing here is left to decide.");
}

async function rejectAll(listed, isSpared) {
  const [items, spared] = [listed.filter((item) => !isSpared(item)), listed.filter(isSpared)];
  if (!listed.length) return toast("Nothing here is left to decide.");
  if (!items.length) return toast("The rest of the model needs all that is left here.");
  const { removed } = await consequencesOf({ delete: items.map(reference) }, items);
  const kept = listOf(
    `Kept, as the rest of the model needs them: ${describeItems(spared)}`,
    spared,
  );
  confirmBulk("delete", items, [alsoRemoved(removed), kept]);
}

function bulkButtons(accept, reject) {
  const title = "Whatever the search and filters leave in this list";
  return [
    h("button", { onclick: accept, title }, "Accept all"),
    h("button", { onclick: () => reject().catch(complain), title }, "Reject all"),
  ];
}

/** Rejecting one section's items spares those that other sections support too. */
export function listButtons(rows, isSpared = (_item) => false) {
  const reject = () => {
    const within = inSection();
    const shared = (item) => !passagesOf(item.spans.keys()).every(within);
    const items = undecided(rows).filter((row) => !isPassage(row));
    return rejectAll(items, (item) => shared(item) || isSpared(item));
  };
  return bulkButtons(() => acceptAll(undecided(rows)), reject);
}

export function documentButtons(passages) {
  const reject = () => {
    const own = new Set(onlyFrom(passages));
    return rejectAll(itemsFrom(passages), (item) => !own.has(item));
  };
  return bulkButtons(() => acceptAll(awaiting(passages)), reject);
}

export function actionButton(selector, text, key, onclick) {
  return h(
    `button${selector}`,
    { onclick, "aria-keyshortcuts": key },
    text,
    key && h("kbd", { "aria-hidden": true }, key),
  );
}

/** A block that is accepted may still be asked about its place. */
const isAsked = (item) => !item.status || Boolean(currentQuestion());

export const REVIEW_ACTIONS = {
  item: (item) => [
    currentQuestion()?.detail && h("p.claim", `${currentQuestion().detail}?`),
    h(
      ".actions",
      isAsked(item) && actionButton(".primary", "Accept", "a", acceptSelection),
      actionButton(".danger", item.status ? "Delete" : "Reject", "x", rejectSelection),
      isAsked(item) && actionButton("", "Next", "j", () => step(1)),
      !isRelation(item) && actionButton("", "Rename", "r", () => rename(item)),
      actionButton("", "Retype", "t", () => retype(item)),
      !isRelation(item) && actionButton("", "Merge", "m", () => merge(item)),
      actionButton("", "Change", "e", () => edit(item)),
      !isRelation(item) &&
        actionButton("", "Relate", "l", () => addRelation(selectedWords(), item)),
      isMovable(item) && actionButton("", "Move", "p", () => pickWhole(item)),
    ),
    otherAnswers(currentQuestion()),
  ],
  passage: (passage) =>
    h(
      ".actions",
      awaiting([passage]).length > 0 && actionButton(".primary", "Accept", "a", acceptSelection),
      onlyFrom([passage]).length > 0 && actionButton(".danger", "Reject", "x", rejectSelection),
      actionButton("", "Add", "n", () => addElement(wordsInView())),
      actionButton("", "Relate", "l", () => addRelation(wordsInView())),
      openGap(passage) && actionButton("", "Dismiss", "d", dismissSelection),
    ),
  doubt: (doubt, item) =>
    !item.status &&
    h(
      ".actions",
      h("button", { onclick: () => correctAgain(doubt, item) }, "Correct again"),
      h("button", { onclick: () => useNewReading(doubt, item).catch(complain) }, "Use new reading"),
    ),
  finding: () => h(".actions", actionButton("", "Dismiss", "d", dismissSelection)),
};

/** The selected words, or else the whole of the selected requirement. */
export const wordsInView = () =>
  selectedWords() ?? (selection().passage && quoteOf(selection().passage));
