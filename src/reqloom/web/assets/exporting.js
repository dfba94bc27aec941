// Saving the model in another tool's format, the report, or the diagram on show.

import { app } from "../../report/assets/app.js";
import { fill, h } from "../../report/assets/dom.js";
import { model } from "../../report/assets/model.js";
import { api, download } from "./api.js";
import { checkField, openDialog } from "./dialog.js";
import { diagramOnShow } from "./pictures.js";
import { saving } from "./saving.js";

/** @type {(name: string, content: Blob) => void} */
function saveAs(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {Diagram} diagram */
const pictureFiles = (diagram) => [
  ["SVG", `${diagram.slug}.svg`, async () => new Blob([await app.picture(diagram)])],
  [
    "PNG",
    `${diagram.slug}.png`,
    () => download(`diagrams/${encodeURIComponent(diagram.slug)}/png`),
  ],
];

export async function openExports() {
  const { formats } = await api("GET", "exports");
  const accepted = checkField("Accepted only", false);
  const status = h("p.subtitle", { role: "status" });
  const stem =
    model.title
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "model";
  const button = ([title, name, fetched]) => {
    const onclick = async () => {
      fill(status, `Making ${name}…`).className = "subtitle";
      try {
        await saving.queue;
        saveAs(name, await fetched());
        fill(status, `Saved ${name}.`);
      } catch (error) {
        fill(status, error.message).className = "notice bad";
      }
    };
    return h(
      "button",
      { type: "button", onclick },
      title,
      h("span.key", name.replace(/.*\./, ".")),
    );
  };
  const exported = formats.map(({ format, title, ending }) => [
    title,
    `${stem}.${ending}`,
    () => download(`exports/${format}${accepted.value() ? "?accepted" : ""}`),
  ]);
  const report = ["The report, as one page", `${stem}.html`, () => download("report")];
  const diagram = diagramOnShow();
  const group = (title, files) => h("section.files", h("h3", title), files.map(button));
  openDialog({
    title: "Export",
    body: [
      diagram && group(`The diagram “${diagram.name}”`, pictureFiles(diagram)),
      group("The model", exported),
      accepted.node,
      group("For reading", [report]),
      status,
    ],
  });
}
