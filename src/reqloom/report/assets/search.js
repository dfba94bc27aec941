// The search box and the filters above each list.

import { choice, number } from "./dom.js";
import { model, passagesOf, sectionName, subtitleOf, titleOf } from "./model.js";
import { go, route } from "./route.js";
import { kindName } from "./vocabulary.js";

/**
 * All the words and "quoted phrases", in any order. `*` stands for anything, and /…/ is a regular
 * expression.
 * @returns {(text: () => string) => boolean}
 */
export function matcher(query = "") {
  const expression = query.trim().match(/^\/(.+)\/$/);
  const terms = [...query.matchAll(/["“”„]([^"“”„]*)["“”„]?|[^\s"“”„]+/g)]
    .map(([word, phrase]) => (phrase ?? word).trim())
    .filter(Boolean);
  const escaped = (/** @type {string} */ term) =>
    term
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replace(/['’]/g, "['’]")
      .replace(/\s+/g, "\\s+");
  try {
    const sources = expression ? [expression[1]] : terms.map(escaped);
    const patterns = sources.map((source) => new RegExp(source, "im"));
    return (text) => !patterns.length || ((all) => patterns.every((p) => p.test(all)))(text());
  } catch {
    return () => false;
  }
}

/** @type {() => (passage: Passage) => boolean} */
export function inSection() {
  if (!route.section) return () => true;
  const within = model.sections.map((_, index) => {
    const name = sectionName(index);
    return name === route.section || name.startsWith(`${route.section} › `);
  });
  return (passage) => within[passage.section];
}

/**
 * A phrase cannot run over the bar from one field into the next.
 * @param {Passage} passage
 */
const searchable = ({ key, text, attributes = [], links = [] }) =>
  [key, text, ...[...attributes, ...links].map((pair) => pair.join(": "))].join("\n|\n");

/**
 * The attributes without which the search would not have found it.
 * @param {Passage} passage
 */
export function attributesFound(passage) {
  const matches = matcher(route.q);
  const bare = searchable({ ...passage, attributes: [], links: [] });
  if (matches(() => bare)) return [];
  const pairs = [...(passage.attributes ?? []), ...(passage.links ?? [])];
  const enough = pairs.filter((pair) => matches(() => `${bare}\n|\n${pair.join(": ")}`));
  return enough.length ? enough : pairs;
}

/** @type {() => (passage: Passage) => boolean} */
export function passageFilter() {
  const [matches, within] = [matcher(route.q), inSection()];
  return (passage) => within(passage) && matches(() => searchable(passage));
}

/** @type {() => (item: Item) => boolean} */
export function itemFilter() {
  const [matches, within] = [matcher(route.q), inSection()];
  /** @param {Item} item */
  const words = (item) => [
    titleOf(item),
    subtitleOf(item),
    ...(item.aliases ?? []),
    ...item.spans.keys(),
  ];
  return (item) =>
    (!route.kind || item.kind === route.kind) &&
    (!route.section || passagesOf(item.spans.keys()).some(within)) &&
    matches(() => words(item).join("\n"));
}

/** @type {(name: string, label: string, options: string[][]) => HTMLSelectElement} */
export function filterChoice(name, label, options) {
  return choice(label, options, route[name] ?? "", (value) =>
    go({ [name]: value }, { replace: true }),
  );
}

export function sectionChoice() {
  const paths = model.sections.map((_, index) => sectionName(index).split(" › "));
  const names = new Set(
    paths.flatMap((path) => path.map((_, end) => path.slice(0, end + 1).join(" › "))),
  );
  /** @param {string[]} path */
  const indented = (path) => "\u2003".repeat(path.length - 1) + path.at(-1);
  const options = [...names].map((name) => [name, indented(name.split(" › "))]);
  return names.size > 1 && filterChoice("section", "Section", [["", "All sections"], ...options]);
}

/** @param {{ kind: string }[]} records */
export function kindChoice(records, name = kindName) {
  const counts = new Map(route.kind ? [[route.kind, 0]] : []);
  for (const { kind } of records) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const options = [...counts].sort().map(([kind, n]) => [kind, `${name(kind)} (${number(n)})`]);
  return filterChoice("kind", "Kind", [["", "All kinds"], ...options]);
}
