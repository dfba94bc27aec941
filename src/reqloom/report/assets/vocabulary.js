// What the model's kinds are called on the page.

import { h } from "./dom.js";

/** @type {Record<string, { name: string, short: string }>} */
export const DIAGRAM_TYPES = {
  bdd: { name: "Block definition", short: "Blocks" },
  ibd: { name: "Internal block", short: "Internal" },
  state: { name: "State machine", short: "States" },
  usecase: { name: "Use case", short: "Use cases" },
  sequence: { name: "Sequence", short: "Sequences" },
  activity: { name: "Activity", short: "Activities" },
  parametric: { name: "Parametric", short: "Limits" },
  problem: { name: "Problem", short: "Problem" },
  package: { name: "Package", short: "Packages" },
  requirement: { name: "Requirement", short: "Requirements" },
};

/**
 * Each kind with the type of diagram where it is most at home, which also gives its colour.
 * @type {Record<string, string>}
 */
export const KINDS = {
  block: "bdd",
  actor: "usecase",
  item: "ibd",
  port: "ibd",
  value: "bdd",
  operation: "bdd",
  constraint: "bdd",
  usecase: "usecase",
  activity: "activity",
  action: "activity",
  decision: "activity",
  scenario: "sequence",
  state: "state",
  end: "state",
  phenomenon: "problem",
  need: "problem",
  package: "package",
  composition: "bdd",
  aggregation: "bdd",
  generalization: "bdd",
  association: "bdd",
  item_flow: "ibd",
  connector: "ibd",
  binding: "parametric",
  include: "usecase",
  extend: "usecase",
  flow: "activity",
  message: "sequence",
  transition: "state",
  interface: "problem",
  reference: "problem",
  constrains: "problem",
};

/** @type {Record<string, string>} */
export const ROLES = {
  description: "Context",
  definition: "Definition",
  table_row: "Table row",
  rationale: "Rationale",
};

/** @param {string} text */
export const capitalised = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
/** @param {string} kind */
export const kindName = (kind) => (kind === "usecase" ? "Use case" : capitalised(kind));
/** @param {string} kind */
export const kindTag = (kind) => h("span.tag", { class: `hue-${KINDS[kind]}` }, kindName(kind));
