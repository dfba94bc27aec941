// The first page: how much is modelled, every diagram, and what was left out.

import { app } from "./app.js";
import { count, fill, firstOf, h, number } from "./dom.js";
import { urgencyOf } from "./findings.js";
import { isOpen, isReviewed, isUnmodelled, model, returnedPassages } from "./model.js";
import { passageLabel } from "./passage.js";
import { faint } from "./pieces.js";
import { ALL_ROWS, link, NOTHING_SELECTED } from "./route.js";
import { DIAGRAM_TYPES } from "./vocabulary.js";

export function overview() {
  const files = [...new Set(model.sections.map(({ file }) => file))];
  const source = files.length > 3 ? count(files.length, "file") : files.join(", ");
  return h(
    ".page",
    h("header", h("h1", model.title), h("p.subtitle", `${source} · ${model.engine} engine`)),
    figures(),
    model.warnings.map((warning) => h("p.notice.warning", warning)),
    skipped("Requirements may be missing here", true),
    table("Could not be processed", model.failures, ({ requirement, reason }) => [
      keyCell(requirement),
      reason,
    ]),
    table("Corrections that no longer apply", model.stale, (entry) => [
      `No. ${entry.number}`,
      entry.text,
      entry.reason,
    ]),
    table("New, changed or read differently since corrected", returnedPassages(), (passage) => [
      keyCell(passage.key),
      passage.text,
      faint(passage.place),
    ]),
    galleries(),
    table("Requirements that nothing models", model.requirements.filter(isUnmodelled), (p) => [
      keyCell(p.key),
      p.text,
      faint(p.place),
    ]),
    skipped("Skipped in reading", false),
    table("How the document was read", model.notes, (note) => [note]),
  );
}

function skipped(title, suspect) {
  const parts = model.skipped.filter((part) => part.suspect === suspect);
  return table(title, parts, ({ place, text, reason }) => [faint(place), text, faint(reason)]);
}

const keyCell = (key) => (model.byKey.has(key) ? passageLabel(model.byKey.get(key)) : key);

function table(title, rows, cells) {
  const row = (record) =>
    h(
      ".line",
      cells(record).map((cell) => h("div", cell)),
    );
  const heading = h("h2", title, h("span.total", number(rows.length)));
  return rows.length > 0 && h("section", heading, h(".card.table", firstOf(rows, 8, row)));
}

function figures() {
  const total = model.requirements.length;
  const modelled = total - model.requirements.filter(isUnmodelled).length;
  const reviewed = model.requirements.filter(isReviewed).length;
  const open = model.findings.filter(isOpen);
  const urgent = open.filter((finding) => !urgencyOf(finding.kind)).length;
  const share = (n) => (total ? Math.floor((100 * n) / total) : 0);
  const figure = (label, value, note, changes, filled) =>
    link(
      ".card.figure",
      { ...ALL_ROWS, ...changes },
      h("span.subtitle", label),
      h("strong", value),
      filled !== undefined && h("span.meter", h("span", { style: `width: ${filled}%` })),
      h("span.subtitle", note),
    );
  const left = (n, text) => (n ? `${number(n)} ${text}` : "every requirement");
  return h(
    ".figures",
    figure("Requirements", number(total), `in ${count(model.sections.length, "section")}`, {
      view: "document",
    }),
    figure(
      "Modelled",
      `${share(modelled)}%`,
      left(total - modelled, "not modelled"),
      { view: "document", show: "unmodelled" },
      share(modelled),
    ),
    figure("Elements", number(model.elements.length), count(model.relations.length, "relation"), {
      view: "elements",
    }),
    figure(
      "Findings",
      number(open.length),
      count(urgent, "conflict or state fault", "conflicts or state faults"),
      { view: "findings" },
    ),
    figure(
      "Reviewed",
      `${share(reviewed)}%`,
      left(total - reviewed, "to review"),
      { view: "document", show: "unreviewed" },
      share(reviewed),
    ),
  );
}

/** A type with few diagrams shares its row with the next. */
function galleries() {
  const columns = 3;
  const groups = Object.entries(DIAGRAM_TYPES).map(([type, { name }]) => {
    const diagrams = model.diagrams.filter((diagram) => diagram.type === type);
    const span = Math.min(Math.max(diagrams.length, 1), columns);
    const heading = h(
      "h2",
      h("span.dot"),
      name,
      diagrams.length > 1 && h("span.total", number(diagrams.length)),
    );
    const pictured = diagrams.length > 2 * columns ? columns : diagrams.length;
    const cards = diagrams.length
      ? diagrams.slice(0, pictured).map(thumbnail)
      : h(".card.none", model.absent[type]);
    const named = (diagram) => link("", toDiagram(diagram), diagram.name);
    const others =
      diagrams.length > pictured && h(".card.others", firstOf(diagrams.slice(pictured), 16, named));
    return h(
      "section.gallery",
      { class: `hue-${type}`, style: `--span: ${span}` },
      heading,
      h(".cards", cards, others),
    );
  });
  return h(".galleries", groups);
}

/** @param {Diagram} diagram */
const toDiagram = (diagram) => ({ ...NOTHING_SELECTED, view: "document", diagram: diagram.slug });
const thumbnailLoaders = new WeakMap();
const thumbnailWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    thumbnailWatcher.unobserve(target);
    thumbnailLoaders.get(target)();
  }
});

/** @param {Diagram} diagram */
function thumbnail(diagram) {
  const frame = h(".thumbnail");
  thumbnailLoaders.set(frame, async () => {
    try {
      const src = `data:image/svg+xml,${encodeURIComponent(await app.picture(diagram))}`;
      fill(frame, h("img", { src, alt: "" }));
    } catch (error) {
      fill(frame, faint(error.message));
    }
  });
  thumbnailWatcher.observe(frame);
  return link(
    ".card",
    toDiagram(diagram),
    frame,
    h("span.caption", { title: diagram.name }, diagram.name),
  );
}
