// The review application: the report, with a server behind it and corrections added.

import { app, READING_KEYS } from "../../report/assets/app.js";
import { documentView } from "../../report/assets/document.js";
import { count, debounced, fill, h, iconButton } from "../../report/assets/dom.js";
import { elementsView } from "../../report/assets/elements.js";
import { model, returnedPassages } from "../../report/assets/model.js";
import { keyTable } from "../../report/assets/pieces.js";
import { ALL_ROWS, go, link, route } from "../../report/assets/route.js";
import { render, shell, start } from "../../report/assets/shell.js";
import { documentButtons, listButtons, REVIEW_ACTIONS, undecided } from "./actions.js";
import { askAfter } from "./answering.js";
import { pageAt, pause, timeLeft } from "./api.js";
import { offerWordsMenu, wordsMenu } from "./authoring.js";
import { openExports } from "./exporting.js";
import { correctionsView } from "./history.js";
import { REVIEW_KEYS } from "./keys.js";
import { partsView } from "./parts.js";
import { pictureOf } from "./pictures.js";
import { currentQuestion, openQuestions, toQuestion } from "./questions.js";
import { pressingQuestions, queueView } from "./queue.js";
import {
  complain,
  POLL_MILLISECONDS,
  redo,
  refresh,
  saving,
  savingNote,
  toastNode,
  undo,
  watchForChanges,
} from "./saving.js";

const EDITING_KEYS = [
  ["a x", "Accept, reject"],
  ["c", "Settle the rest of the sheet"],
  ["J K", "Next and previous sheet"],
  ["p o", "Move under a whole, or outside"],
  ["r t m", "Rename, retype, merge"],
  ["e", "Change properties"],
  ["n l", "Add an element, a relation"],
  ["d", "Dismiss a finding"],
  ["u U", "Undo, redo"],
];

app.views = { queue: queueView, tree: partsView, ...app.views, corrections: correctionsView };
Object.assign(app.keys, REVIEW_KEYS);
app.actions = REVIEW_ACTIONS;
documentView.actions = documentButtons;
elementsView.actions = listButtons;

app.picture = pictureOf;

app.help = () => [
  h(
    "p",
    "Select a shape, a requirement or a row to review it. To add what was missed, select its words in the document.",
  ),
  keyTable([...EDITING_KEYS, ...READING_KEYS]),
];

app.banner = () => {
  const { job, trouble } = saving;
  const stale = model.stale.length;
  const toStale = link("", { ...ALL_ROWS, view: "corrections", show: "stale" }, "Show");
  const returned = undecided(returnedPassages()).length;
  const toQueue = link("", { ...ALL_ROWS, view: "queue" }, "Review");
  const pressing = route.view === "overview" ? pressingQuestions() : [];
  return [
    pressing.length > 0 &&
      h(
        ".notice",
        `${count(pressing.length, "question is", "questions are")} open on the architecture.`,
        link("", toQuestion(pressing[0]), model.corrections.length ? "Go on" : "Start the review"),
      ),
    trouble && h(".notice.bad", trouble),
    model.refining && job?.error && h(".notice.bad", job.error),
    model.refining &&
      job?.running &&
      h(".notice", [job.step, timeLeft(job)].filter(Boolean).join(": ")),
    returned > 0 &&
      h(
        ".notice.warning",
        `${count(returned, "requirement is", "requirements are")} new, changed or read differently since you corrected the model.`,
        toQueue,
      ),
    stale > 0 &&
      h(
        ".notice.warning",
        `${count(stale, "correction no longer applies", "corrections no longer apply")}.`,
        toStale,
      ),
  ];
};

/** A decision puts the next item under the pointer, where a double click would decide it too. */
function ignoreRepeats() {
  let onButton = false;
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const onClick = (event) => {
    if (event.detail <= 1) onButton = event.target.matches("button, button *");
    else if (onButton && !event.target.closest(".pane.diagram")) swallow(event);
  };
  const onHeldKey = (event) => {
    const typing = event.target.matches("input, textarea, select");
    const decides =
      (Object.hasOwn(REVIEW_KEYS, event.key) && !"JK".includes(event.key)) || event.key === "Enter";
    if (event.repeat && decides && !typing) swallow(event);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onHeldKey, { capture: true });
}

export function afterRefresh() {
  document.title = `${model.title} · Reqloom review`;
  if (!shell.workspace) return;
  const gone = route.item && !model.items.has(route.item);
  if (gone) go({ item: null }, { replace: true });
  else render();
  const again = route.view === "queue" && openQuestions().find(({ id }) => id === saving.askAgain);
  saving.askAgain = undefined;
  if (again) go(toQuestion(again)(), { replace: true });
  // A merge or a change may have settled the question on show.
  else if (route.question && !currentQuestion()) askAfter(route.question);
}

async function openReview() {
  await refresh();
  while (!model) {
    fill(document.getElementById("app"), h(".page", h("p.notice.bad", saving.trouble)));
    await pause(POLL_MILLISECONDS);
    await refresh();
  }
  const another = h(
    "a.another",
    { href: pageAt("/start"), title: "Model another document, or open an earlier review" },
    "Open",
  );
  fill(
    app.tools,
    savingNote,
    iconButton("undo", "Undo (u)", undo),
    iconButton("redo", "Redo (U)", redo),
    h("button", { onclick: () => openExports().catch(complain) }, "Export"),
    another,
  );
  document.body.append(toastNode, wordsMenu);
  document.addEventListener("selectionchange", debounced(150, offerWordsMenu));
  addEventListener("beforeunload", (event) => saving.pending && event.preventDefault());
  ignoreRepeats();
  start();
  watchForChanges();
}

fill(document.getElementById("app"), h(".empty.overlay", "Opening the model…"));
openReview();
