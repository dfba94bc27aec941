// Sending corrections one after another, and keeping the page in step with the files on disk.

import { debounced, fill, h, iconButton } from "../../report/assets/dom.js";
import { loadModel, model } from "../../report/assets/model.js";
import { renderBanner, shell } from "../../report/assets/shell.js";
import { api, pause } from "./api.js";
import { afterRefresh } from "./review.js";

export const POLL_MILLISECONDS = 1500;

export const saving = {
  queue: Promise.resolve(),
  pending: 0,
  sent: 0,
  shown: 0,
  /** This tab's own corrections. Undo never takes back another tab's. */
  undoable: [],
  trouble: null,
  job: null,
};

/** Resolves once it is on disk, and rejects with the reason if it could not be made. */
export function enqueue(send) {
  saving.pending++;
  saving.sent++;
  showSaving();
  const done = saving.queue.then(send).finally(() => {
    saving.pending--;
    showSaving();
    refreshSoon();
  });
  saving.queue = done.catch(() => {});
  return done;
}

export function correct(request) {
  return enqueue(async () => {
    const saved = await api("POST", "corrections", request);
    saving.undoable.push(saved);
    toast(saved.text, h("button.quiet", { onclick: undo }, "Undo"));
  });
}

export function undo() {
  const takeBack = async () => {
    const last = saving.undoable.at(-1);
    if (last) await takeOut(last);
    else toast("This tab has nothing to undo. Earlier corrections are under Corrections.");
  };
  enqueue(takeBack).catch(complain);
}

export async function takeOut({ key, text }) {
  const index = saving.undoable.findLastIndex((entry) => entry.key === key);
  if (index >= 0) saving.undoable.splice(index, 1);
  const { reworded } = await api("DELETE", `corrections/${key}`);
  for (const entry of saving.undoable) Object.assign(entry, reworded[entry.key]);
  toast(`Undone: ${text}`);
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
      loadModel(data);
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
const hideToastSoon = debounced(4000, () => (toastNode.hidden = true));

export function toast(text, button) {
  fill(toastNode, h("span", text), button).hidden = false;
  hideToastSoon();
}

/** Stays until it is closed: an edit that was not saved must not go unseen. */
export function complain(error) {
  const note = h(".notice.bad.complaint", { role: "alert" }, `Not saved. ${error.message}`);
  note.append(iconButton("close", "Close", () => note.remove()));
  shell.banner.after(note);
}
