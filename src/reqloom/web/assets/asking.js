// The right pane for a question: its answers, and the words that it rests on.

import { addTo, h } from "../../report/assets/dom.js";
import { itemLink } from "../../report/assets/links.js";
import { model, passagesOf } from "../../report/assets/model.js";
import { quotation } from "../../report/assets/passage.js";
import { faint, part } from "../../report/assets/pieces.js";
import { step } from "../../report/assets/shell.js";
import { actionButton } from "./actions.js";
import { chooseOther, say } from "./answering.js";
import { pickPartner, pickWhole } from "./placing.js";

const ASKS = {
  synonyms: "Do these names mean the same?",
  missed: "Is this a block?",
  place: "Where does this belong?",
  exchanges: "Does anything else pass to or from it?",
  reading: "If any of this is a requirement, give it an ID in the document and model that again.",
  finding: "If we read this rightly, the document is at fault.",
};

/** @param {Question} question */
export function otherAnswers(question) {
  const button = (/** @type {Answer} */ answer, index) =>
    !answer.given && actionButton("", answer.label, String(index + 1), () => chooseOther(index));
  return question?.others && h(".actions.choices", question.others.map(button));
}

/** @param {Question} question */
function typedAnswers({ sheet, items: [item] }) {
  if (sheet.topic === "place") return actionButton("", "Part of…", "p", () => pickWhole(item));
  return (
    sheet.topic === "exchanges" && [
      actionButton("", "Sends to…", ">", () => pickPartner(item, true)),
      actionButton("", "Receives from…", "<", () => pickPartner(item, false)),
    ]
  );
}

/** @param {Question} question */
export function inspectQuestion(question) {
  const { sheet, text, detail, yes, no, items } = question;
  const long = sheet.topic === "finding";
  return [
    h("header", long ? h("p.lead", text) : h("h2", text ?? items[0].name), detail && faint(detail)),
    h("p", ASKS[sheet.topic]),
    h(
      ".actions.answers",
      yes && actionButton(".primary", yes.label, "a", () => say(question, true)),
      no && actionButton("", no.label, "x", () => say(question, false)),
      actionButton("", "Next", "j", () => step(1)),
      typedAnswers(question),
    ),
    otherAnswers(question),
    part("Text", question.quotes ?? [], ([place, words]) =>
      h("blockquote.own", faint(place), h("p", words)),
    ),
    sheet.topic === "exchanges" &&
      part(
        "Its flows",
        items[0].relations.filter(({ kind }) => kind === "item_flow"),
        itemLink,
      ),
    sheet.topic === "finding" && part("It rests on", items, itemLink),
    question.marks
      ? markedWords(question.marks)
      : items.map((item) => sourcesOf(item, items.length)),
  ];
}

/** @param {Question["marks"]} marks */
function markedWords(marks) {
  const spans = new Map();
  for (const [key, start, end] of marks) addTo(spans, key, { start, end });
  return part("Source", passagesOf(spans.keys()), (passage) => quotation(passage, [{ spans }]), 6);
}

/** @type {(item: Item, among: number) => Content} */
function sourcesOf(item, among) {
  const passages = [...item.spans.keys()].map((key) => model.byKey.get(key));
  const title = among > 1 ? item.name : "Source";
  return part(title, passages, (passage) => quotation(passage, [item]), among > 1 ? 2 : 6);
}
