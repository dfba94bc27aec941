// The queue: sheets of questions, from the top of the architecture down.

import { count, h, number } from "../../report/assets/dom.js";
import { itemLabel, standingOf } from "../../report/assets/elements.js";
import { model, passagesOf, titleOf } from "../../report/assets/model.js";
import { faint } from "../../report/assets/pieces.js";
import { returnedBadge } from "../../report/assets/returned.js";
import { link, route } from "../../report/assets/route.js";
import {
  filterChoice,
  inSection,
  itemFilter,
  kindChoice,
  matcher,
  sectionChoice,
} from "../../report/assets/search.js";
import { DIAGRAM_TYPES, KINDS } from "../../report/assets/vocabulary.js";
import { actionButton, listButtons, withDependants } from "./actions.js";
import { confirmSheet } from "./answering.js";
import { inspectQuestion } from "./asking.js";
import {
  currentQuestion,
  holdCurrent,
  isPlain,
  openQuestions,
  openSheets,
  toQuestion,
} from "./questions.js";

const NEGATIVES = { synonyms: "Keep apart", exchanges: "Nothing else" };

const chosenView = () => (model.stages.includes(route.show) ? undefined : route.show);
const viewsOf = (item) =>
  item.diagrams.length ? item.diagrams.map(({ type }) => type) : [KINDS[item.kind]];
const isChosenView = (type) =>
  chosenView() === "sysml" ? type !== "problem" : !chosenView() || type === chosenView();
const inView = (item) => viewsOf(item).some(isChosenView);

/** A block is listed under every view that shows it, but is not any one view's to reject. */
function neededElsewhere(item) {
  if (!chosenView()) return false;
  const foreign = (type) => type !== "requirement" && !isChosenView(type);
  return viewsOf(item).some(foreign) || !withDependants(item).every(inView);
}

/** @returns {(question: Question) => boolean} */
function questionFilter() {
  const [wanted, matches, within] = [itemFilter(), matcher(route.q), inSection()];
  return (question) => {
    if (isPlain(question)) return question.items.some((item) => inView(item) && wanted(item));
    const keys = question.marks?.map(([key]) => key) ?? question.items[0]?.spans.keys() ?? [];
    return (
      !chosenView() &&
      !route.kind &&
      (!route.section || passagesOf(keys).some(within)) &&
      matches(() => `${question.text ?? question.items[0].name} ${question.detail ?? ""}`)
    );
  };
}

export function passageSummary(passage) {
  return h("span.label", h("span.title", passage.key), h("span.subtitle", passage.text));
}

/** @param {Question} question */
function questionLabel(question) {
  const { sheet, text, detail, items } = question;
  if (sheet.topic === "changed") return [returnedBadge(), passageSummary(model.byKey.get(text))];
  if (sheet.topic === "record") return [itemLabel(items[0]), standingOf(items[0])];
  const label = h("span.label", h("span.title", text ?? titleOf(items[0])), faint(detail));
  if (sheet.topic !== "thing") return label;
  const doubtful = items.filter((item) => !item.status).sort((a, b) => a.confidence - b.confidence);
  return [label, standingOf(doubtful[0] ?? items[0])];
}

/** @param {Question} question */
function questionRow(question) {
  const row = link(".row.item.question", toQuestion(question), questionLabel(question));
  row.dataset.focus = question.id;
  row.classList.toggle("selected", question === currentQuestion());
  return row;
}

/** @type {(sheet: Sheet, previous?: Question) => HTMLElement} */
function sheetRow(sheet, previous) {
  const { stage, heading, presumed, topic, questions } = sheet;
  const isOpen = questions.includes(currentQuestion());
  const verdict = presumed ? "All right" : (NEGATIVES[topic] ?? "None is");
  const confirm = actionButton(isOpen ? ".primary" : "", verdict, isOpen && "c", () =>
    confirmSheet(sheet),
  );
  confirm.title = `Settle ${count(questions.length, "question")} at once`;
  return h(
    ".sheet-head",
    stage !== previous?.sheet.stage && h("h2", `${model.stages.indexOf(stage) + 1}. ${stage}`),
    h(".row-head", h("h3", heading), presumed !== null && confirm),
  );
}

function stageChoice() {
  const open = Object.groupBy(openQuestions(), (question) => question.sheet.stage);
  const types = Object.keys(DIAGRAM_TYPES).filter((type) => Object.values(KINDS).includes(type));
  return filterChoice("show", "Stage or view", [
    ["", "All stages"],
    ...model.stages.map((stage, at) => [
      stage,
      `${at + 1}. ${stage} (${number(open[stage]?.length ?? 0)})`,
    ]),
    ["sysml", "View: all of SysML"],
    ...types.map((type) => [type, `View: ${DIAGRAM_TYPES[type].short}`]),
  ]);
}

/** @param {(Sheet | Question)[]} rows */
const questionsAmong = (rows) => /** @type {Question[]} */ (rows.filter((row) => "id" in row));
/** The architecture is what the stages before the last ask about. */
const isPressing = (/** @type {Question} */ { sheet }) => sheet.stage !== model.stages.at(-1);
export const pressingQuestions = () => openQuestions().filter(isPressing);

/** @type {View<Sheet | Question>} */
export const queueView = {
  title: "Queue",
  rowHeight: 48,
  total: () => pressingQuestions().length,
  filters: () => [
    stageChoice(),
    sectionChoice(),
    kindChoice(
      openQuestions()
        .filter(isPlain)
        .flatMap(({ items }) => items),
    ),
  ],
  rows() {
    holdCurrent();
    const wanted = questionFilter();
    return openSheets()
      .filter(({ stage }) => chosenView() || !route.show || stage === route.show)
      .map((sheet) => ({ ...sheet, questions: sheet.questions.filter(wanted) }))
      .flatMap((sheet) => (sheet.questions.length ? [sheet, ...sheet.questions] : []));
  },
  summary(rows) {
    const questions = questionsAmong(rows);
    const pressing = questions.filter(isPressing).length;
    const rest = questions.length - pressing;
    return pressing && rest
      ? `${number(pressing)} first, then ${number(rest)}`
      : count(questions.length, "question");
  },
  actions(rows) {
    const [questions, wanted] = [questionsAmong(rows), itemFilter()];
    const items = questions.filter(isPlain).flatMap(({ items }) => items);
    const changed = questions.filter(({ sheet }) => sheet.topic === "changed");
    const listed = items.filter((item) => inView(item) && wanted(item));
    return listButtons(
      [...passagesOf(changed.map(({ text }) => text)), ...listed],
      neededElsewhere,
    );
  },
  destination: (row) => "id" in row && toQuestion(row),
  isSelected: (row) => row === currentQuestion(),
  row: (row, _, previous) =>
    "id" in row ? questionRow(row) : sheetRow(row, /** @type {Question} */ (previous)),
  inspect() {
    const question = currentQuestion();
    const own = question && !isPlain(question) && question.sheet.topic !== "changed";
    return own ? inspectQuestion(question) : undefined;
  },
};
