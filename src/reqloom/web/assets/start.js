// The start page: take a document, show the run, and go on to its review.

import { brand, choice, count, fill, firstOf, h, instead } from "../../report/assets/dom.js";
import { api, pageAt, pause, timeLeft } from "./api.js";

const given = JSON.parse(document.getElementById("data").textContent);
const ENGINE_CHOICES = [
  ["fast", "fast: no language model"],
  ["hybrid", "hybrid: a first result in seconds, then refined by the language model"],
  ["draft", "draft: the language model draws whole diagrams"],
];

const engine = choice("Engine", ENGINE_CHOICES, given.engine);
const fault = h("p.notice.bad", { role: "alert", hidden: true });
const picker = h("input", {
  type: "file",
  "aria-label": "Document",
  onchange: () => sendFile(picker.files),
});
const pasted = h("textarea", {
  rows: 7,
  required: true,
  "aria-label": "Requirements",
  placeholder: "REQ-1 The pump shall consist of a motor and a controller.",
});
const progress = h(".card.running", { role: "status", hidden: true });
const question = h(".card.question", { role: "group", "aria-label": "Question", hidden: true });
const earlier = h("section.earlier", { hidden: true });
const form = h(
  "form",
  { onsubmit: instead(() => send("", new Blob([pasted.value]))) },
  h(
    "label.drop",
    picker,
    h("strong", "Drop a specification here, or choose a file"),
    h("span.subtitle", "Word, Excel, PDF, ReqIF, OpenDocument, RTF, HTML, CSV, Markdown or text"),
  ),
  h("p.or", "or paste requirements"),
  pasted,
  h("footer", engine, h("button.primary", "Model the text")),
);

function sendFile(files) {
  if (files.length === 1) send(files[0].name, files[0]);
  else if (files.length)
    fail("Drop one file. To model several as one, run `reqloom model` on their folder.");
}

async function send(name, content, project = "") {
  showJob({ document: name, step: "Sending" });
  try {
    const query = new URLSearchParams({ name, engine: engine.value, project });
    const { namesakes } = await api("POST", `documents?${query}`, content);
    if (namesakes.length) ask(name, namesakes, (answer) => send(name, content, answer));
    else await followJob();
  } catch (error) {
    fail(error.message);
  }
}

function ask(name, namesakes, answer) {
  const option = (label, detail, project) =>
    h(".option", h("button", { onclick: () => answer(project) }, label), h("p.subtitle", detail));
  const versions = namesakes.map((project) =>
    option(`A new version of ${project.name}`, consequence(project), project.name),
  );
  fill(
    question,
    h("strong", `Is this ${name} a new version?`),
    h("p", "A different document of that name has been modelled here before."),
    ...versions,
    option("A separate project", "It gets its own folder and its own corrections.", "separate"),
    h(".option", h("button", { onclick: () => show(form) }, "Cancel")),
  );
  show(question);
}

function consequence({ modelled, corrections }) {
  const model = modelled ? `It replaces the model of ${modelled}.` : "That has no model yet.";
  return corrections ? `${model} The corrections in ${corrections} apply to it.` : model;
}

function show(...parts) {
  for (const part of [form, fault, progress, question]) part.hidden = !parts.includes(part);
  picker.value = "";
}

async function followJob() {
  for (;;) {
    const { job } = await api("GET", "job");
    if (job.ready) return location.assign(pageAt("/"));
    if (job.error) return fail(job.error);
    showJob(job);
    await pause(300);
  }
}

function showJob(job) {
  show(progress);
  const bar = h("progress", { value: job.fraction ?? undefined });
  fill(
    progress,
    h("strong", job.document),
    bar,
    h(".step", h("span", job.step), h("span", timeLeft(job))),
  );
}

async function listEarlier() {
  const { reviews } = await api("GET", "reviews");
  const entry = ({ folder, document, changed, corrections }) => {
    const takeUp = () =>
      api("POST", `reviews?${new URLSearchParams({ folder })}`).then(
        () => location.assign(pageAt("/")),
        (error) => fail(error.message),
      );
    const done = corrections === null ? "corrections unreadable" : count(corrections, "correction");
    return h(
      "button",
      { onclick: takeUp },
      h("strong", document),
      h("span.subtitle", `${folder} · ${changed} · ${done}`),
    );
  };
  fill(earlier, h("h2", "Earlier reviews"), firstOf(reviews, 6, entry)).hidden = !reviews.length;
}

function fail(message) {
  show(form, fault);
  fill(fault, message);
}

addEventListener(
  "dragover",
  instead(() => form.classList.add("hovering")),
);
addEventListener("dragleave", () => form.classList.remove("hovering"));
addEventListener("drop", (event) => {
  form.classList.remove("hovering");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (!form.hidden) sendFile(event.dataTransfer.files);
});

const where = `A copy of the document and its model are kept in a folder of their own under ${given.projects}. The review shows where its corrections are kept, under Corrections.`;
fill(
  document.getElementById("app"),
  h("header.top", brand()),
  h(
    "main.start",
    h("h1", "Model a specification"),
    h("p", "Every element of the model will lead back to the words it came from."),
    fault,
    form,
    progress,
    question,
    h("p.subtitle", where),
    earlier,
  ),
);
listEarlier().catch((error) => fail(error.message));
api("GET", "job").then(({ job }) => job?.running && !job.ready && followJob());
