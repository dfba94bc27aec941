// Keeping the keyboard's place while the page is drawn again.

import { findAll } from "./dom.js";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @param {Element} node */
const signature = (node) =>
  `${node.tagName} ${node.getAttribute("data-focus") ?? node.ariaLabel ?? node.textContent}`;
/** @param {Element} node */
const isShown = (node) => node.isConnected && node.getClientRects().length > 0;
/** @param {ParentNode} parent */
export const focusables = (parent) => findAll(parent, FOCUSABLE);

/**
 * If `draw` takes away what had the focus, it goes to what stands in its place, or else to the
 * region that it was in.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const held = /** @type {HTMLElement} */ (document.activeElement);
  const region = held?.closest("[data-region]");
  if (!region) return draw();
  const likes = () => focusables(region).filter((node) => signature(node) === signature(held));
  const place = likes().indexOf(held);
  draw();
  const now = document.activeElement;
  if (now !== document.body && isShown(now)) return;
  const twins = likes();
  const candidates = [twins[place] ?? twins[0], region, ...findAll(document, "main")];
  const heir = /** @type {HTMLElement} */ (candidates.find((node) => node && isShown(node)));
  heir?.focus({ preventScroll: true });
}

/** The attributes of a part of the page that can take the focus when something in it goes. */
export const REGION = { "data-region": true, tabindex: -1 };

/**
 * Makes `nodes` one stop for the Tab key: the one that has the focus, or else `preferred`.
 * @param {(HTMLElement | SVGElement)[]} nodes
 * @param {Element} [preferred]
 */
export function oneTabStop(nodes, preferred) {
  const stop = nodes.find((node) => node === document.activeElement) ?? preferred ?? nodes[0];
  for (const node of nodes) node.tabIndex = node === stop ? 0 : -1;
}

/**
 * Lets the up and down arrows move the focus through what is in `parent`.
 * @param {HTMLElement} parent
 */
export function moveByArrows(parent) {
  parent.addEventListener("focusin", () => oneTabStop(focusables(parent)));
  parent.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const target = /** @type {HTMLElement} */ (event.target);
    if (!by || event.defaultPrevented || event.altKey || target.matches("select, textarea")) return;
    event.preventDefault();
    const nodes = focusables(parent).filter(isShown);
    nodes[nodes.indexOf(target) + by]?.focus();
  });
}
