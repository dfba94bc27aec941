// Every diagram, by type.

import { app } from "../app.js";
import { fill, firstOf, h, number } from "../dom.js";
import { model } from "../model.js";
import { faint } from "../pieces.js";
import { link, toDiagram } from "../route.js";
import { DIAGRAM_TYPES } from "../vocabulary.js";

/** A type with few diagrams shares its row with the next. */
export function galleries() {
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
    /** @param {Diagram} diagram */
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
