// Adding what the engine missed, from words selected in a requirement.

import { fill, h, instead } from "../../report/assets/dom.js";
import { model } from "../../report/assets/model.js";
import { passageText } from "../../report/assets/passage.js";
import { currentDiagram, go, selection, toItem } from "../../report/assets/route.js";
import { KINDS } from "../../report/assets/vocabulary.js";
import { choiceField, fieldGroup, openDialog, textField } from "./dialog.js";
import { elementKinds, kindOptions, relationKinds } from "./editors.js";
import { changesTo, fieldsFor } from "./fields.js";
import { correct, refresh, toast } from "./saving.js";

export const quoteOf = (passage, start = 0, end = 0) => ({
  key: passage.key,
  text: passage.text,
  start,
  end,
});
const wordsOf = (quote) => Array.from(quote.text).slice(quote.start, quote.end).join("");

/** The selected words as a quote, if they lie in one requirement. */
export function selectedWords() {
  const chosen = getSelection();
  if (chosen.isCollapsed || !chosen.rangeCount) return undefined;
  const range = chosen.getRangeAt(0);
  const first = range.startContainer;
  const text = (first instanceof Element ? first : first.parentElement).closest("[data-passage]");
  const passage = model.byKey.get(text?.getAttribute("data-passage"));
  if (!passage) return undefined;
  const lengthUpTo = (node, offset) => {
    const before = new Range();
    before.selectNodeContents(text);
    if (text.contains(node)) before.setEnd(node, offset);
    return Array.from(before.toString()).length;
  };
  const characters = Array.from(passage.text);
  let [start, end] = [
    lengthUpTo(first, range.startOffset),
    lengthUpTo(range.endContainer, range.endOffset),
  ];
  while (start < end && /\s/.test(characters[start])) start++;
  while (start < end && /[\s.,;:]/.test(characters[end - 1])) end--;
  return start < end ? quoteOf(passage, start, end) : undefined;
}

function sourceNote(quote) {
  if (!quote)
    return h("p.subtitle", "To trace it to the text, select words in a requirement first.");
  const passage = model.byKey.get(quote.key);
  const marked = { spans: new Map([[quote.key, [quote]]]) };
  return h("blockquote", { inert: true }, h("span.key", quote.key), passageText(passage, [marked]));
}

export function addElement(quote) {
  const keys = quote ? [quote.key] : selection().keys;
  const words = quote ? wordsOf(quote).replace(/^(the|an?)\s+/i, "") : "";
  const usual =
    { usecase: "usecase", activity: "action", state: "state" }[currentDiagram()?.type] ?? "block";
  const firstLetters = usual === "action" ? /^\p{Ll}(?!\p{Lu})/u : /(?<=^| )\p{Ll}(?=\p{Ll}{2})/gu;
  const name = textField(
    "Name",
    words.replace(firstLetters, (letter) => letter.toUpperCase()),
    { required: true },
  );
  const group = fieldGroup((kind) => fieldsFor(kind, {}, keys));
  const kind = choiceField("Kind", kindOptions(elementKinds()), usual, group.rebuild);
  group.rebuild(usual);
  const submit = () => {
    const request = {
      add: kind.value(),
      name: name.value(),
      having: changesTo(kind.value(), {}, group.values()),
      evidence: quote,
    };
    return correctAndSelect(request);
  };
  openDialog({
    title: "Add an element",
    body: [sourceNote(quote), name.node, kind.node, group.node],
    verb: "Add",
    submit,
  });
}

export function addRelation(quote, from) {
  const keys = quote ? [quote.key] : [...selection().keys];
  const kinds = relationKinds().filter(
    (kind) => !from || model.rules.ends[kind].some(([start]) => start === from.kind),
  );
  if (!kinds.length) return toast("No relation can start from this kind of element.");
  const group = fieldGroup((kind, known) => fieldsFor(kind, known, keys));
  const usual = kinds.find((kind) => KINDS[kind] === currentDiagram()?.type) ?? kinds[0];
  const kind = choiceField("Kind", kindOptions(kinds), usual, (value) =>
    group.rebuild(value, group.values()),
  );
  group.rebuild(usual, { source: from?.id });
  const submit = () => {
    const { source, target, ...having } = changesTo(kind.value(), {}, group.values());
    return correctAndSelect({ relate: kind.value(), source, target, having, evidence: quote });
  };
  openDialog({
    title: "Add a relation",
    body: [sourceNote(quote), kind.node, group.node],
    verb: "Add",
    submit,
  });
}

async function correctAndSelect(request) {
  const before = model.items;
  await correct(request);
  getSelection().removeAllRanges();
  await refresh();
  const added = [...model.items.values()].find(
    (item) => item.status === "authored" && !before.has(item.id),
  );
  if (added) go(toItem(added)());
}

export const wordsMenu = h(".words-menu", { hidden: true, onmousedown: instead() });

export function offerWordsMenu() {
  const quote = !document.querySelector("dialog[open]") && selectedWords();
  wordsMenu.hidden = !quote;
  if (!quote) return;
  const button = (text, key, open) =>
    h("button", { onclick: () => open(quote) }, text, h("kbd", key));
  fill(wordsMenu, button("Add element", "n", addElement), button("Add relation", "l", addRelation));
  const box = getSelection().getRangeAt(0).getBoundingClientRect();
  wordsMenu.style.left = `${Math.max(8, Math.min(box.left, innerWidth - wordsMenu.offsetWidth - 8))}px`;
  wordsMenu.style.top = `${Math.min(box.bottom + 6, innerHeight - wordsMenu.offsetHeight - 8)}px`;
}
