// The server's sheets of questions, less those that this tab has answered since they came.

import { model } from "../../report/assets/model.js";
import { NOTHING_SELECTED, route, toItem, toPassage } from "../../report/assets/route.js";
import { itemsOf } from "../../report/assets/things.js";

/** @type {Map<string, Question>} */
let questions = new Map();
/**
 * The sheet that is being worked on. It keeps its place and takes in no more questions, so that
 * nothing is confirmed that has not been seen.
 * @type {{ sheet: Sheet, place: number }}
 */
let held;
/** The IDs of the questions that were on a sheet when it was left. */
const passedOver = new Set();

export function indexQuestions() {
  questions = new Map();
  for (const sheet of model.sheets) {
    for (const question of sheet.questions) {
      const items = itemsOf(question.about ?? [question.id]);
      questions.set(question.id, Object.assign(question, { sheet, items }));
    }
  }
}

/** @param {Question} question */
export const isPlain = ({ sheet }) => sheet.topic === "record" || sheet.topic === "thing";

/** @param {Question} question */
export function isUnanswered(question) {
  if (question.answered || question.items[0]?.rejected) return false;
  if (question.sheet.topic === "changed") return !model.byKey.get(question.text).status;
  return !isPlain(question) || question.items.some((item) => !item.status && !item.rejected);
}

/** @param {string} id */
const unanswered = (id) => [questions.get(id)].find((it) => it && isUnanswered(it));
export const openQuestions = () => [...questions.values()].filter(isUnanswered);
/** The one that the address names, or else the one about the selected item. */
export const currentQuestion = () =>
  route.view === "queue" ? unanswered(route.question ?? route.item) : undefined;

/** @returns {Sheet[]} */
export function openSheets() {
  const kept = (held?.sheet.questions ?? [])
    .map(({ id }) => unanswered(id))
    .filter((question) => question?.sheet.heading === held.sheet.heading);
  const others = (/** @type {Sheet} */ sheet) =>
    sheet.questions.filter((question) => isUnanswered(question) && !kept.includes(question));
  const sheets = model.sheets
    .map((sheet) => ({ ...sheet, questions: others(sheet) }))
    .filter((sheet) => sheet.questions.length);
  if (kept.length) sheets.splice(placeAmong(sheets), 0, { ...held.sheet, questions: kept });
  return sheets;
}

/** @param {Sheet[]} sheets */
function placeAmong(sheets) {
  const inStage = (/** @type {Sheet} */ sheet) => sheet.stage === held.sheet.stage;
  const first = sheets.findIndex(inStage);
  if (first >= 0) return Math.min(first + held.place, sheets.findLastIndex(inStage) + 1);
  const rank = (/** @type {Sheet} */ sheet) => model.stages.indexOf(sheet.stage);
  return sheets.filter((sheet) => rank(sheet) < rank(held.sheet)).length;
}

/** Holds the sheet of the selected question, if that is not held already. */
export function holdCurrent() {
  const question = currentQuestion();
  const isHeld = held?.sheet.heading === question?.sheet.heading;
  if (!question || (isHeld && held.sheet.questions.some(({ id }) => id === question.id))) return;
  for (const { id } of held?.sheet.questions ?? []) if (unanswered(id)) passedOver.add(id);
  const sheets = openSheets().filter(({ stage }) => stage === question.sheet.stage);
  const place = sheets.findIndex((sheet) => sheet.questions.includes(question));
  held = { sheet: sheets[place], place };
}

/**
 * What to ask after the question `id`: on down its sheet, then the most pressing of its stage or
 * of a later one, and only then what was passed over.
 * @param {string} id
 * @param {Question[]} listed
 */
export function questionAfter(id, listed) {
  const open = listed.filter((question) => question.id !== id && isUnanswered(question));
  const ids = held?.sheet.questions.map((question) => question.id) ?? [];
  const onward = [...ids.slice(ids.indexOf(id) + 1), ...ids].map(unanswered);
  const from = model.stages.indexOf(held?.sheet.stage);
  const fresh = open.filter((question) => !passedOver.has(question.id));
  return (
    onward.find((it) => it?.sheet.heading === held.sheet.heading && open.includes(it)) ??
    fresh.find(({ sheet }) => model.stages.indexOf(sheet.stage) >= from) ??
    fresh[0] ??
    open[0]
  );
}

/** @param {Question} question */
export const toQuestion = (question) => (brief) => {
  const [item] = question.items;
  const passage = model.byKey.get(question.marks?.[0][0]);
  const subject = item ? toItem(item)(brief) : passage ? toPassage(passage)(brief) : {};
  return { ...NOTHING_SELECTED, ...subject, view: "queue", question: question.id };
};

/**
 * The items that were read from the same phrase as `item`, and are still undecided.
 * @param {Item} item
 */
export function likesOf(item) {
  const { like, sheet } = questions.get(item.id) ?? {};
  const alike = (/** @type {Question} */ other) =>
    other.like === like && other.id !== item.id && other.sheet.heading === sheet.heading;
  return like
    ? openQuestions()
        .filter(alike)
        .flatMap((other) => other.items)
    : [];
}
