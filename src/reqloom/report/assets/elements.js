// The list of the model's elements and relations.

import { count, h, icon, number } from "./dom.js";
import { isPassage, isRelation, isUnsupported, model, subtitleOf, titleOf } from "./model.js";
import { link, route, toItem } from "./route.js";
import { filterChoice, itemFilter, kindChoice, sectionChoice } from "./search.js";
import { KINDS, kindTag } from "./vocabulary.js";

/** @type {Filters<Item>} */
const ITEM_FILTERS = {
  "": ["Any status", () => true],
  proposed: ["Not reviewed", (item) => !item.status && !item.supporting],
  accepted: ["Accepted", (item) => item.status === "accepted"],
  authored: ["Added in review", (item) => item.status === "authored"],
  unsupported: ["Unsupported", isUnsupported],
};

/** @param {Item} item */
export function standingOf(item) {
  if (item.status)
    return h("span.badge.good", icon("check"), item.status === "authored" ? "Added" : "Accepted");
  if (isUnsupported(item)) return h("span.badge.bad", "Unsupported");
  const percent = Math.round(item.confidence * 100);
  const level = percent < 50 ? "low" : percent < 75 ? "fair" : "";
  const bar = h("span.meter", { class: level }, h("span", { style: `width: ${percent}%` }));
  return h("span.confidence", { title: "The engine's confidence" }, bar, `${percent}%`);
}

/** @param {Item} item */
export function itemLabel(item) {
  return h("span.label", h("span.title", titleOf(item)), h("span.subtitle", subtitleOf(item)));
}

/**
 * @param {Item} item
 * @param {Selected} selected
 */
export function itemRow(item, selected) {
  const row = link(
    ".row.item",
    toItem(item),
    kindTag(item.kind),
    itemLabel(item),
    standingOf(item),
  );
  row.classList.toggle("selected", item === selected.item);
  return row;
}

/** @type {View<Item>} */
export const elementsView = {
  title: "Elements",
  rowHeight: 48,
  total: () => model.elements.length,
  filters() {
    const options = Object.entries(ITEM_FILTERS).map(([key, [text]]) => [key, text]);
    return [
      sectionChoice(),
      kindChoice([...model.elements, ...model.relations]),
      filterChoice("show", "Status", options),
    ];
  },
  rows() {
    const order = new Map(Object.keys(KINDS).map((kind, index) => [kind, index]));
    const { compare } = new Intl.Collator("en", { numeric: true });
    const wanted = [...model.elements, ...model.relations].filter(
      (ITEM_FILTERS[route.show] ?? ITEM_FILTERS[""])[1],
    );
    /** @type {(a: Item, b: Item) => number} */
    const byName = (a, b) => (isRelation(a) ? 0 : compare(a.name, b.name));
    return wanted
      .filter(itemFilter())
      .sort((a, b) => order.get(a.kind) - order.get(b.kind) || byName(a, b));
  },
  summary: describeItems,
  destination: toItem,
  isSelected: (item, selected) => item === selected.item,
  row: itemRow,
};

/** @param {Item[]} items */
export function describeItems(items) {
  const relations = items.filter(isRelation).length;
  const passages = items.filter(isPassage).length;
  const elements = items.length - relations - passages;
  return [
    passages && count(passages, "changed requirement"),
    (elements || !items.length) && count(elements, "element"),
    relations && count(relations, "relation"),
  ]
    .filter(Boolean)
    .join(", ");
}
