// Answering the queue's questions, one at a time or a sheet at once.

import { go, NOTHING_SELECTED, route } from "../../report/assets/route.js";
import { shell } from "../../report/assets/shell.js";
import { offerLikes } from "./likes.js";
import { currentQuestion, isPlain, questionAfter, toQuestion } from "./questions.js";
import { complain, correct } from "./saving.js";

/** @returns {Question[]} */
const listedQuestions = () => shell.rows.filter((row) => !row.questions);

/** @type {(question: Question, yes: boolean) => Answer} */
export function answerTo(question, yes) {
  if (question.sheet.topic !== "record") return yes ? question.yes : question.no;
  const requests = [{ [yes ? "accept" : "delete"]: [{ id: question.id }] }];
  return { label: yes ? "Accept" : "Reject", requests };
}

/** @param {string} id */
export function askAfter(id) {
  const next = questionAfter(id, listedQuestions());
  go(next ? toQuestion(next)() : NOTHING_SELECTED, { replace: true });
}

/**
 * The page goes on at once, so that a quick reviewer never waits for the disk.
 * @type {(questions: Question[], requests: object[], offer?: () => Content) => Promise<void>}
 */
export function settle(questions, requests, offer) {
  for (const question of questions) question.answered = true;
  const saved = correct(requests, offer);
  askAfter(questions.at(-1).id);
  return saved;
}

/** @type {(question: Question, yes: boolean) => void} */
export function say(question, yes) {
  const answer = answerTo(question, yes);
  if (!answer) return;
  const offer = isPlain(question)
    ? offerLikes(yes ? "accept" : "delete", question.items[0])
    : undefined;
  settle([question], answer.requests, offer).catch(complain);
}

/** @param {number} index */
export function chooseOther(index) {
  const question = currentQuestion();
  const answer = question?.others?.[index];
  if (!answer || answer.given) return;
  if (question.sheet.topic !== "exchanges")
    return settle([question], answer.requests).catch(complain);
  // A thing may have more flows than one, so its question stays.
  answer.given = true;
  correct(answer.requests).catch(complain);
  go({}, { replace: true });
}

/** @param {Sheet} sheet */
export function confirmSheet({ questions, presumed }) {
  if (presumed === null) return;
  const requests = questions.flatMap((question) => answerTo(question, presumed).requests);
  go(toQuestion(questions[0])(true), { replace: true });
  settle(questions, requests).catch(complain);
}

/** @returns {Sheet} */
const currentSheet = () => shell.rows.find((row) => row.questions?.includes(currentQuestion()));

export function confirmCurrentSheet() {
  if (currentQuestion()) confirmSheet(currentSheet());
}

/** @param {number} by */
export function stepSheet(by) {
  if (route.view !== "queue") return;
  const sheets = shell.rows.filter((row) => row.questions);
  const next = sheets[Math.max(sheets.indexOf(currentQuestion() && currentSheet()) + by, 0)];
  if (next) go(toQuestion(next.questions[0])(), { replace: true });
}
