// Diagrams from the server, each fetched when it is first shown.

import { currentDiagram, currentPage, route, selection } from "../../report/assets/route.js";
import { shell } from "../../report/assets/shell.js";
import { api } from "./api.js";

/** @type {(diagram: Diagram) => Promise<string>} */
const fetchPicture = async ({ slug }) =>
  (await api("GET", `diagrams/${encodeURIComponent(slug)}`)).svg;

/** @param {Diagram} diagram */
export function pictureOf(diagram) {
  diagram.svg ??= fetchPicture(diagram).catch((error) => {
    diagram.svg = undefined;
    throw error;
  });
  return diagram.svg;
}

export const diagramOnShow = () => !currentPage() && route.view !== "tables" && currentDiagram();

/** The diagram on show follows a correction first: the checks and the queue take longer. */
export async function redraw() {
  const diagram = diagramOnShow();
  // One that is gone is dealt with when the new model comes.
  const svg = diagram && (await fetchPicture(diagram).catch(() => undefined));
  if (!svg || svg === (await diagram.svg?.catch(() => undefined))) return;
  diagram.svg = Promise.resolve(svg);
  if (diagram === diagramOnShow()) await shell.diagram.show(diagram, selection());
}
