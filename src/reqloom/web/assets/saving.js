// Sending corrections one after another, and keeping the page in step with the files on disk.

import { debounced, fill, h, iconButton } from "../../report/assets/dom.js";
import { loadModel, model } from "../../report/assets/model.js";
import { route } from "../../report/assets/route.js";
import { renderBanner, shell } from "../../report/assets/shell.js";
import { api, pause } from "./api.js";
import { redraw } from "./pictures.js";
import { indexQuestions } from "./questions.js";
import { afterRefresh } from "./review.js";

export const POLL_MILLISECONDS = 1500;

export const saving = {
  queue: Promise.resolve(),
  pending: 0,
  sent: 0,
  shown: 0,
  /** @type {Saved[][]} This tab's own decisions. Undo never takes back another tab's. */
  undoable: [],
  /** @type {Saved[][]} */
  redoable: [],
  /** @type {string} The question whose answer has just been undone. */
  askAgain: undefined,
  trouble: null,
  job: null,
};

/** Resolves once it is on disk, and rejects with the reason if it could not be made. */
export function enqueue(send) {
  saving.pending++;
  saving.sent++;
  toastNode.querySelector(".like")?.remove();
  hideToastSoon();
  showSaving();
  const done = saving.queue.then(send).finally(() => {
    saving.pending--;
    showSaving();
    if (!saving.pending) redraw().then(refreshSoon);
  });
  saving.queue = done.catch(() => {});
  return done;
}

/**
 * A request, or a list of those that are one decision and are undone as one.
 * @param {object} request
 * @param {() => Content} [offer] What else the reviewer may now want to do.
 */
export function correct(request, offer) {
  const asked = route.question;
  return enqueue(async () => {
    const { saved } = await api("POST", "corrections", request);
    saved[0].asked = asked;
    saving.undoable.push(saved);
    saving.redoable = [];
    toast(summaryOf(saved), h("button.quiet", { onclick: undo }, "Undo"), offer?.());
  });
}

/** @param {Saved[]} saved */
const summaryOf = ([first, ...others]) =>
  others.length ? `${first.text} And ${others.length} more.` : first.text;

export function undo() {
  const takeBack = async () => {
    const last = saving.undoable.at(-1);
    if (last) await takeOut(last);
    else toast("This tab has nothing to undo. Earlier corrections are under Corrections.");
  };
  enqueue(takeBack).catch(complain);
}

export function redo() {
  const makeAgain = async () => {
    const last = saving.redoable.pop();
    if (!last) return toast("There is nothing to redo.");
    const keys = new URLSearchParams(last.map(({ key }) => ["key", key]));
    const { saved } = await api("POST", `corrections/again?${keys}`);
    saving.undoable.push(saved);
    toast(`Redone: ${summaryOf(saved)}`);
  };
  enqueue(makeAgain).catch(complain);
}

/** @param {Saved[]} entries */
export async function takeOut(entries) {
  const leaving = [...entries];
  for (const { key } of leaving.toReversed()) {
    const decision = saving.undoable.findLast((saved) => saved.some((it) => it.key === key));
    decision?.splice(
      decision.findLastIndex((entry) => entry.key === key),
      1,
    );
    saving.undoable = saving.undoable.filter((saved) => saved.length);
    const { reworded } = await api("DELETE", `corrections/${key}`);
    for (const entry of saving.undoable.flat()) Object.assign(entry, reworded[entry.key]);
  }
  saving.redoable.push(leaving);
  saving.askAgain = leaving[0].asked;
  toast(`Undone: ${summaryOf(leaving)}`, h("button.quiet", { onclick: redo }, "Redo"));
}

let refreshing = Promise.resolve();
const refreshSoon = debounced(120, refresh);

export function refresh() {
  refreshing = refreshing.then(async () => {
    if (saving.pending) return;
    const sent = saving.sent;
    try {
      const data = await api("GET", "model");
      // A reply from before the latest edit would put back what the page already shows as done.
      if (sent !== saving.sent) return;
      if (data.superseded) return refreshSoon();
      loadModel(data);
      indexQuestions();
      saving.shown = sent;
      saving.trouble = null;
      afterRefresh();
    } catch (error) {
      reportTrouble(error.message);
    }
    showSaving();
  });
  return refreshing;
}

export async function watchForChanges() {
  for (;;) {
    await pause(POLL_MILLISECONDS);
    if (document.hidden || saving.pending) continue;
    try {
      await refreshing;
      const { revision, trouble } = await api("GET", "revision");
      if (model.refining) saving.job = (await api("GET", "job")).job;
      if (revision !== model.revision) await refresh();
      else
        reportTrouble(
          trouble && `Corrections are saved, but the output folder is out of date: ${trouble}`,
        );
    } catch (error) {
      reportTrouble(error.message);
    }
  }
}

function reportTrouble(message) {
  saving.trouble = message;
  if (shell.banner) renderBanner();
}

export const savingNote = h("span.saving", { role: "status" });

function showSaving() {
  const state = saving.pending ? "Saving" : saving.shown === saving.sent ? "Saved" : "Updating";
  fill(savingNote, state).dataset.state = state;
}

export const toastNode = h(".toast", { role: "status", hidden: true });
/** An offer stays until the next decision. */
const hideToastSoon = debounced(4000, () => (toastNode.hidden = !toastNode.querySelector(".like")));

export function toast(text, ...buttons) {
  fill(toastNode, h("span", text), buttons).hidden = false;
  hideToastSoon();
}

/** Stays until it is closed: an edit that was not saved must not go unseen. */
export function complain(error) {
  const note = h(".notice.bad.complaint", { role: "alert" }, `Not saved. ${error.message}`);
  note.append(iconButton("close", "Close", () => note.remove()));
  shell.banner.after(note);
}
