/**
 * h("button.primary", {onclick}, "Save"). Children that are false, null or undefined are skipped.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {...any} children The first may be an object of attributes and handlers.
 * @returns {ElementOf<Selector>}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) continue;
    else if (name === "class") node.classList.add(...value.split(" ").filter(Boolean));
    else node.setAttribute(name, value === true && !name.startsWith("aria") ? "" : value);
  }
  return /** @type {ElementOf<Selector>} */ (fill(node, children));
}

/**
 * @template {Element} Parent
 * @param {Parent} node
 * @param {...any} children
 */
export function fill(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

/** @type {(parent: ParentNode, selector: string) => (HTMLElement | SVGGraphicsElement)[]} */
export const findAll = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @type {Record<string, string>} */
const ICONS = {
  logo: "M7 3v14M13 3v14M3 7h14M3 13h14",
  search: "M9 15A6 6 0 1 0 9 3a6 6 0 0 0 0 12zM13.5 13.5 17 17",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  wide: "M12 3h5v5M8 17H3v-5M17 3l-5 5M3 17l5-5",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  check: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5 5 15",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  play: "M6 4l10 6-10 6z",
  print: "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11h8v6H6z",
  flag: "M5 18V3M5 4h10l-2 3.5 2 3.5H5",
};

/** @param {string} name */
export function icon(name) {
  /** @param {string} tag */
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @type {(name: string, title: string, onclick: () => unknown) => HTMLButtonElement} */
export function iconButton(name, title, onclick) {
  return h(
    "button.quiet.square",
    { type: "button", title, "aria-label": title, onclick },
    icon(name),
  );
}

/**
 * `options` is a list of [value, text].
 * @param {string} label
 * @param {string[][]} options
 * @param {string} value
 * @param {(value: string) => void} [onchange]
 */
export function choice(label, options, value, onchange) {
  const entries = options.map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text),
  );
  const select = h("select", { "aria-label": label }, entries);
  select.addEventListener("change", () => onchange?.(select.value));
  return select;
}

export const brand = () => h(".brand", h("span.logo", icon("logo")), "Reqloom");
/** @param {number} n */
export const number = (n) => n.toLocaleString("en");
/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

let showingAll = false;
export const isUnabridged = () => showingAll;

/**
 * Builds with every list in full.
 * @param {() => Content} build
 */
export function unabridged(build) {
  showingAll = true;
  try {
    return build();
  } finally {
    showingAll = false;
  }
}

/**
 * The first `limit` of `rows`, and a button for more.
 * @template Row
 * @param {Row[]} rows
 * @param {number} limit
 * @param {(row: Row) => Content} render
 * @returns {Content[]}
 */
export function firstOf(rows, limit, render) {
  if (rows.length <= limit || showingAll) return rows.map((row) => render(row));
  const onclick = () => {
    const rest = h("div", firstOf(rows.slice(limit), Math.max(limit, 200), render));
    const first = findAll(rest, "a, button")[0];
    more.replaceWith(...rest.childNodes);
    first?.focus({ preventScroll: true });
  };
  const more = h("button.quiet.more", { onclick }, `Show more (${number(rows.length - limit)})`);
  return [...rows.slice(0, limit).map((row) => render(row)), more];
}

/**
 * A handler that takes the place of what the browser would do.
 * @type {(action?: (event: Event) => unknown) => (event: Event) => void}
 */
export const instead = (action) => (event) => {
  event.preventDefault();
  action?.(event);
};

/**
 * @param {number} milliseconds
 * @param {() => unknown} action
 */
export function debounced(milliseconds, action) {
  /** @type {number} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** @type {<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value) => void} */
export function addTo(map, key, value) {
  if (map.has(key)) map.get(key).push(value);
  else map.set(key, [value]);
}
