// The keys that correct the model.

import { model } from "../../report/assets/model.js";
import { route, selection } from "../../report/assets/route.js";
import { acceptSelection, dismissSelection, rejectSelection, wordsInView } from "./actions.js";
import { chooseOther, confirmCurrentSheet, stepSheet } from "./answering.js";
import { addElement, addRelation } from "./authoring.js";
import { edit, merge, rename, retype } from "./editors.js";
import { takeOffer } from "./likes.js";
import { indent, outdent } from "./parts.js";
import { isMovable, move, pickPartner, pickWhole } from "./placing.js";
import { currentQuestion } from "./questions.js";
import { redo, undo } from "./saving.js";

const onItem = (action) => () => selection().item && action(selection().item);
const asksForFlows = () => currentQuestion()?.sheet.topic === "exchanges";

export const REVIEW_KEYS = {
  ...Object.fromEntries(Array.from({ length: 9 }, (_, at) => [at + 1, () => chooseOther(at)])),
  a: acceptSelection,
  x: rejectSelection,
  Delete: rejectSelection,
  c: confirmCurrentSheet,
  s: takeOffer,
  J: () => stepSheet(1),
  K: () => stepSheet(-1),
  p: onItem(pickWhole),
  o: onItem((item) => isMovable(item) && move(item, null)),
  ">": onItem((item) => (asksForFlows() ? pickPartner(item, true) : indent())),
  "<": onItem((item) => (asksForFlows() ? pickPartner(item, false) : outdent())),
  r: onItem(rename),
  t: onItem(retype),
  m: onItem(merge),
  e: onItem(edit),
  n: () => addElement(wordsInView()),
  l: () =>
    addRelation(
      wordsInView(),
      model.elements.find((element) => element.id === route.item),
    ),
  d: dismissSelection,
  u: undo,
  U: redo,
  "Control+z": undo,
  "Control+Z": redo,
  "Control+y": redo,
};
