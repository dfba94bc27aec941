// What to offer for a link to something that is gone.

import { h } from "./dom.js";
import { model } from "./model.js";

/** @type {(name: string) => string[]} */
const wordsOfName = (name) => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * The one whose slug shares the most with `slug`. Its first word, the type, counts most.
 * @template {{ slug: string }} Named
 * @param {string} slug
 * @param {Named[]} candidates
 */
export function nearest(slug, candidates) {
  const wanted = wordsOfName(slug);
  const likeness = (/** @type {Named} */ candidate) => {
    const words = wordsOfName(candidate.slug);
    const shared = words.filter((word) => wanted.includes(word));
    const letters =
      shared.join("").length / Math.max(words.join("").length, wanted.join("").length);
    return Number(words[0] === wanted[0]) + letters;
  };
  return candidates.toSorted((a, b) => likeness(b) - likeness(a))[0];
}

/**
 * The diagram that a correction has made of one that was on show.
 * @param {Diagram} former
 */
export function successorOf(former) {
  const items = new Set(former.items);
  const shared = (/** @type {Diagram} */ diagram) =>
    diagram.items.filter((id) => items.has(id)).length;
  const alike = model.diagrams.filter(({ type }) => type === former.type);
  return alike.toSorted((a, b) => shared(b) - shared(a))[0];
}

/** @type {(what: string, offer: Content) => HTMLElement} */
export const goneNotice = (what, offer) =>
  h(
    "p.notice.warning.gone",
    `This model has no ${what}.`,
    offer && [" The nearest is ", offer, "."],
  );
