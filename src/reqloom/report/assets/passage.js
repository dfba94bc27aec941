// A requirement's text, with the words that justify the selection marked.

import { h, icon } from "./dom.js";
import {
  isOpen,
  isReturned,
  isReviewed,
  isUnmodelled,
  isUnmodelledFinding,
  model,
} from "./model.js";
import { returnedBadge } from "./returned.js";
import { go, link, toItem, toPassage } from "./route.js";
import { capitalised, KINDS, kindName, ROLES } from "./vocabulary.js";

const LINKED_KINDS = new Set(["block", "actor", "item", "state", "value"]);

/**
 * The words of `marked` are highlighted, and the names of other things lead to them.
 * @param {Passage} passage
 * @param {Pick<Item, "spans">[]} marked
 */
export function passageText(passage, marked = []) {
  // Evidence counts whole characters, where JavaScript would count UTF-16 units.
  const characters = Array.from(passage.text);
  /**
   * @template {Pick<Item, "spans">} Marking
   * @param {Marking[]} items
   */
  const spansOf = (items) =>
    items.flatMap((item) => (item.spans.get(passage.key) ?? []).map((s) => ({ ...s, item })));
  const marks = spansOf(marked);
  const names = spansOf(passage.items.filter((item) => LINKED_KINDS.has(item.kind)));
  names.sort((a, b) => a.end - a.start - (b.end - b.start));
  const ends = [...marks, ...names].flatMap(({ start, end }) => [start, end]);
  const bullets = new Set(passage.bullets);
  const cuts = [...new Set([0, characters.length, ...ends, ...bullets])].sort((a, b) => a - b);
  /** @type {(HTMLElement | string)[]} */
  const pieces = [];
  cuts.slice(1).forEach((end, index) => {
    const start = cuts[index];
    /** @param {Span} span */
    const covers = (span) => span.start <= start && end <= span.end;
    const words = characters.slice(start, end).join("");
    const named = names.find(covers)?.item;
    const piece = named ? nameLink(named, words) : words;
    if (bullets.has(start)) pieces.push(h("span.bullet"));
    const last = pieces.at(-1);
    if (!marks.some(covers)) pieces.push(piece);
    else if (last instanceof Element && last.tagName === "MARK") last.append(piece);
    else pieces.push(h("mark", piece));
  });
  return h("p.text", { "data-passage": passage.key }, pieces);
}

/**
 * A finding marks the words to mend. Where it has none, those of its elements will do.
 * @param {Selected} selected
 */
export const markedBy = ({ finding, items }) => (finding?.marks.length ? [finding] : items);

/** @type {(item: Item, words: string) => HTMLElement} */
function nameLink(item, words) {
  const title = `${kindName(item.kind)}: ${item.name}`;
  return h(
    "span.name",
    { class: `hue-${KINDS[item.kind]}`, title, onclick: onPlainClick(toItem(item)) },
    words,
  );
}

/**
 * A click that ends a drag across words is the reader selecting text, not the row.
 * @type {(changes: () => Changes) => (event: Event) => void}
 */
export function onPlainClick(changes) {
  return (event) => {
    event.stopPropagation();
    if (getSelection().isCollapsed) go(changes());
  };
}

/** @param {Passage} passage */
export function passageLabel(passage) {
  const text = passage.id ? passage.key : (ROLES[passage.role] ?? passage.key);
  const label = link(".key", toPassage(passage), text);
  label.dataset.focus = passage.key;
  return label;
}

/** @param {Passage} passage */
export function passageBadges(passage) {
  if (passage.role !== "requirement") return [];
  const open = passage.findings.filter(
    (finding) => isOpen(finding) && !isUnmodelledFinding(finding),
  );
  const title = open.map((finding) => capitalised(finding.kind)).join(", ");
  return [
    passage.failure && h("span.badge.bad", "Failed"),
    isUnmodelled(passage) && h("span.badge", "Not modelled"),
    open.length > 0 && h("span.badge.warning", { title }, icon("flag"), open.length),
    reviewBadge(passage),
  ];
}

/** @param {Passage} passage */
function reviewBadge(passage) {
  if (isReturned(passage)) return returnedBadge();
  if (isReviewed(passage)) return h("span.badge.good", icon("check"), "Reviewed");
  const decided = passage.items.filter((item) => item.status).length;
  const progress =
    decided < passage.items.length ? `${decided}/${passage.items.length} reviewed` : "To review";
  return model.reviewing && h("span.progress", progress);
}

/** @type {(passage: Passage, marked: Pick<Item, "spans">[]) => HTMLElement} */
export function quotation(passage, marked) {
  return h(
    "blockquote",
    { onclick: onPlainClick(toPassage(passage)) },
    h(".row-head", passageLabel(passage), h("span.place", { title: passage.place }, passage.place)),
    passageText(passage, marked),
  );
}
