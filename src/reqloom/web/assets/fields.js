// The fields of a kind's form. Which it has, and what each may hold, is the metamodel's to say.

import { model, passagesOf } from "../../report/assets/model.js";
import { capitalised } from "../../report/assets/vocabulary.js";
import { checkField, choiceField, pickerField, severalField, textField } from "./dialog.js";
import { kindOptions } from "./editors.js";

const OWN_NAMES = {
  composition: { source: "Whole", target: "Part" },
  aggregation: { source: "Whole", target: "Part" },
  generalization: { source: "Special", target: "General" },
  binding: { source: "Constraint", target: "Value", label: "Parameter" },
  transition: { label: "Trigger" },
  message: { owner: "Scenario" },
};
const FIELD_NAMES = {
  source: "From",
  target: "To",
  performer: "Done by",
  domain: "Problem domain",
  negated: "Forbidden",
};
const EXAMPLES = { value: "at least 48 Wh", limit: "within 20 ms", multiplicity: "0..2" };

const fieldName = (kind, name) => OWN_NAMES[kind]?.[name] ?? FIELD_NAMES[name] ?? capitalised(name);

/** Elements of these kinds, those from the requirements in view first. */
export function nearby(kinds, keys) {
  const positions = passagesOf(keys)
    .slice(0, 5)
    .map((passage) => passage.position);
  const distance = (element) => {
    let least = 1e6;
    for (const key of element.spans.keys()) {
      for (const position of positions)
        least = Math.min(least, Math.abs(model.byKey.get(key).position - position));
    }
    return least;
  };
  const ranked = model.elements
    .filter((element) => kinds.includes(element.kind))
    .map((e) => ({ element: e, far: distance(e) }));
  return ranked.sort((a, b) => a.far - b.far).map(({ element }) => element);
}

function referenceField(kind, name, item, keys) {
  const { kinds, required, many } = model.rules.forms[kind][name];
  const held = [item[name]]
    .flat()
    .map((id) => model.items.get(id))
    .filter((element) => kinds.includes(element?.kind));
  // A suggestion may refer to others, which no list of the model holds.
  const candidates = [...new Set([...nearby(kinds, keys), ...held])].filter((e) => e !== item);
  const label = fieldName(kind, name);
  if (many) return severalField(label, candidates, held);
  const guess = name === "owner" && (required || !item.id);
  const owning = candidates.find((element) => element.owned.some((owned) => owned.kind === kind));
  const likely = guess ? (owning ?? (required ? candidates[0] : undefined)) : undefined;
  return pickerField(label, candidates, held[0] ?? likely, { required });
}

export function fieldFor(kind, name, item, keys) {
  const rule = model.rules.forms[kind][name];
  if (!rule) return null;
  if (rule.kinds) return referenceField(kind, name, item, keys);
  const label = fieldName(kind, name);
  if (rule.flag) return checkField(label, item[name]);
  if (!rule.options) return textField(label, item[name], { placeholder: EXAMPLES[name] });
  const options = [...(rule.usual ? [] : [["", "None"]]), ...kindOptions(rule.options)];
  return choiceField(label, options, item[name] ?? rule.usual);
}

export function fieldsFor(kind, item, keys) {
  // What it refers to comes first, and its flags last.
  const form = model.rules.forms[kind];
  const rank = (name) =>
    form[name].kinds ? 1 - Number(form[name].required) : 2 + Number(!!form[name].flag);
  const names = model.rules.properties.filter((name) => name in form);
  names.sort((a, b) => rank(a) - rank(b));
  return Object.fromEntries(names.map((name) => [name, fieldFor(kind, name, item, keys)]));
}

/** Those of `values` that differ from the item's own, in the form that a correction takes. */
export function changesTo(kind, item, values) {
  const changed = Object.entries(values).filter(
    ([name, value]) => String(value || "") !== String(item[name] || ""),
  );
  const sendable = (name, value) => {
    if (!model.rules.forms[kind][name].kinds) return value;
    if (Array.isArray(value)) return value.map((id) => ({ id }));
    return value ? { id: value } : {};
  };
  return Object.fromEntries(changed.map(([name, value]) => [name, sendable(name, value)]));
}
