// Forms in a modal dialog. A field is {node, value()}.

import { choice, fill, findAll, h, instead } from "../../report/assets/dom.js";
import { itemLabel } from "../../report/assets/elements.js";
import { subtitleOf, titleOf } from "../../report/assets/model.js";
import { kindTag } from "../../report/assets/vocabulary.js";

/**
 * `submit` sends the correction. If it rejects, the dialog stays open and says why.
 * @param {{ title: string, body: Content, verb?: string, submit?: () => unknown }} form
 */
export function openDialog({ title, body, verb = "Save", submit }) {
  const fault = h("p.notice.bad", { role: "alert", hidden: true });
  const confirm = h("button.primary", { type: "submit" }, verb);
  const cancel = h(
    "button",
    { type: "button", onclick: () => dialog.close() },
    submit ? "Cancel" : "Close",
  );
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!submit) return;
    confirm.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fill(fault, error.message).hidden = false;
      confirm.disabled = false;
    }
  };
  const form = h(
    "form",
    { onsubmit },
    h("h2", title),
    body,
    fault,
    h("footer", cancel, submit && confirm),
  );
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  const first =
    findAll(form, "input[type=text], select")[0] ?? (submit ? confirm : findAll(form, "button")[0]);
  first.focus();
  if (first instanceof HTMLInputElement) first.select();
  return dialog;
}

const labelled = (label, ...controls) => h("label.field", h("span", label), h("div", controls));

export function textField(label, value = "", { required = false, placeholder = undefined } = {}) {
  const input = h("input", { type: "text", value, required, placeholder, autocomplete: "off" });
  return { node: labelled(label, input), value: () => input.value.trim() };
}

export function checkField(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { node: labelled(label, input), value: () => input.checked };
}

export function choiceField(label, options, value, onchange) {
  const select = choice(label, options, value, onchange);
  return { node: labelled(label, select), value: () => select.value };
}

const PICKER_ROWS = 40;
let pickers = 0;

/** Choose one of `candidates` by typing. Its value is an ID, or undefined if it was left empty. */
export function pickerField(
  label,
  candidates,
  chosen,
  { required = true, onpick = undefined } = {},
) {
  const id = `options-${++pickers}`;
  const input = h("input", {
    type: "text",
    required,
    autocomplete: "off",
    role: "combobox",
    "aria-label": label,
    "aria-controls": id,
  });
  const list = h(".options", { id, role: "listbox", "aria-label": label, onmousedown: instead() });
  const showList = (shown) => {
    [list.hidden, input.ariaExpanded] = [!shown, String(shown)];
    if (shown) input.setAttribute("aria-activedescendant", `${id}-${active}`);
    else input.removeAttribute("aria-activedescendant");
  };
  let [matches, active] = [[], 0];
  input.placeholder = candidates.length ? "Type to search" : "The model has none: add one first";
  const settle = (element) => {
    if (element) onpick?.(element);
    chosen = onpick ? undefined : element;
    input.value = chosen ? titleOf(chosen) : "";
    input.setCustomValidity("");
    showList(false);
  };
  const option = (element, index) => {
    const onclick = instead(() => settle(element));
    return h(
      ".entry",
      { id: `${id}-${index}`, role: "option", "aria-selected": index === active, onclick },
      kindTag(element.kind),
      itemLabel(element),
    );
  };
  const offer = () => {
    const typed = chosen ? "" : input.value.trim().toLowerCase();
    const found = candidates.filter((element) =>
      `${titleOf(element)} ${subtitleOf(element)}`.toLowerCase().includes(typed),
    );
    const inexact = (element) => {
      const title = titleOf(element).toLowerCase();
      return Number(title !== typed) + Number(!title.startsWith(typed));
    };
    matches = found.sort((a, b) => inexact(a) - inexact(b)).slice(0, PICKER_ROWS);
    if (chosen && list.hidden) active = matches.indexOf(chosen);
    active = Math.max(Math.min(active, matches.length - 1), 0);
    fill(list, matches.map(option));
    showList(matches.length > 0);
    list.children[active]?.scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("input", () => {
    [chosen, active] = [undefined, 0];
    input.setCustomValidity(input.value ? "Choose one from the list." : "");
    offer();
  });
  input.addEventListener("click", offer);
  input.addEventListener("focus", () => chosen || offer());
  input.addEventListener("blur", () => showList(false));
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    active += by ?? 0;
    if (by) offer();
    else if (event.key === "Enter" && !list.hidden) settle(matches[active]);
    else return;
    event.preventDefault();
  });
  settle(candidates.find((element) => element.id === chosen?.id));
  return { node: labelled(label, input, list), value: () => chosen?.id };
}

/** Choose any number of `candidates`. Its value is their IDs. */
export function severalField(label, candidates, initial) {
  const chosen = new Set(initial);
  const chips = h(".chips");
  const chip = (element) => {
    const onclick = instead(() => chosen.delete(element) && show());
    const name = titleOf(element);
    return h("button", { type: "button", onclick, "aria-label": `Remove ${name}` }, `${name} ×`);
  };
  const show = () => fill(chips, [...chosen].map(chip));
  const onpick = (element) => chosen.add(element) && show();
  const { node } = pickerField(label, candidates, undefined, { required: false, onpick });
  node.lastElementChild.append(chips);
  show();
  return { node, value: () => [...chosen].map((element) => element.id) };
}

/** A group of fields that is built again when the kind that they depend on changes. */
export function fieldGroup(build) {
  const group = { node: h(".fields"), fields: {} };
  group.rebuild = (...values) => {
    group.fields = Object.fromEntries(
      Object.entries(build(...values)).filter(([, field]) => field),
    );
    fill(
      group.node,
      Object.values(group.fields).map((field) => field.node),
    );
  };
  group.values = () =>
    Object.fromEntries(Object.entries(group.fields).map(([name, field]) => [name, field.value()]));
  return group;
}
