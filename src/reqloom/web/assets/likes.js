// After a decision, the offer to make the same one for all that came from the same phrase.

import { count, h } from "../../report/assets/dom.js";
import { isRelation, model, subtitleOf, titleOf } from "../../report/assets/model.js";
import { kindName } from "../../report/assets/vocabulary.js";
import { confirmBulk, isUndecided } from "./actions.js";
import { likesOf } from "./questions.js";
import { toastNode } from "./saving.js";

/**
 * Gives what makes the offer's button, once the decision is saved.
 * @param {"accept" | "delete"} verb
 * @param {Item} item
 */
export function offerLikes(verb, item) {
  const ids = likesOf(item).map(({ id }) => id);
  const left = () => ids.map((id) => model.items.get(id)).filter((it) => it && isUndecided(it));
  if (!ids.length) return undefined;
  const noun = item.kind === "item_flow" ? "flow" : kindName(item.kind).toLowerCase();
  const others = ids.length > 1 ? count(ids.length, noun) : noun;
  const text = `${verb === "accept" ? "Accept" : "Reject"} the other ${others} from “${phraseOf(item)}”?`;
  const onclick = () => left().length && confirmBulk(verb, left());
  return () => h("button.quiet.like", { onclick, "aria-keyshortcuts": "s" }, text, h("kbd", "s"));
}

/** @param {Item} item */
function phraseOf(item) {
  if (!isRelation(item)) return titleOf(item);
  const [key, start, end] = item.evidence[0] ?? [];
  const words = key && Array.from(model.byKey.get(key).text).slice(start, end).join("");
  return item.items ? subtitleOf({ ...item, guard: "", limit: "" }) : (item.label ?? words);
}

export function takeOffer() {
  if (!toastNode.hidden) /** @type {HTMLElement} */ (toastNode.querySelector(".like"))?.click();
}
