// Dialogs that change what the model already has.

import { h } from "../../report/assets/dom.js";
import { isPassage, isRelation, model, passagesOf, titleOf } from "../../report/assets/model.js";
import { go, route } from "../../report/assets/route.js";
import { capitalised, KINDS, kindName } from "../../report/assets/vocabulary.js";
import { decide } from "./actions.js";
import { quoteOf } from "./authoring.js";
import { correctOrAsk } from "./consequences.js";
import { choiceField, fieldGroup, openDialog, pickerField, textField } from "./dialog.js";
import { changesTo, fieldFor, fieldsFor, nearby } from "./fields.js";
import { correct, toast } from "./saving.js";

const THINGS = ["block", "actor"];

export const reference = (row) => (isPassage(row) ? { requirement: row.key } : { id: row.id });
export const kindOptions = (kinds) => kinds.map((kind) => [kind, kindName(kind)]);
const inUsualOrder = (kinds) => [
  ...new Set([...Object.keys(KINDS).filter((kind) => kinds.includes(kind)), ...kinds]),
];
export const elementKinds = () => inUsualOrder(Object.keys(model.rules.owners));
export const relationKinds = () => inUsualOrder(Object.keys(model.rules.ends));

export function rename(item) {
  if (isRelation(item)) return edit(item);
  const name = textField("Name", item.name, { required: true });
  const submit = () => {
    if (name.value() === item.name) return undefined;
    const request = { rename: reference(item), to: name.value() };
    const namesake = namesakeOf(item, name.value());
    return namesake ? askToMerge(request, item, namesake) : correct(request);
  };
  openDialog({ title: `Rename “${item.name}”`, body: name.node, verb: "Rename", submit });
}

/** Two of one kind, owner and name are one thing. */
function namesakeOf(item, name) {
  const family = ({ kind }) => (THINGS.includes(kind) ? "thing" : kind);
  const wanted = name.replace(/\s+/g, " ").toLowerCase();
  return [...model.items.values()].find(
    (other) =>
      other !== item &&
      !other.rejected &&
      other.name?.toLowerCase() === wanted &&
      other.owner === item.owner &&
      family(other) === family(item),
  );
}

function askToMerge(request, item, namesake) {
  const kind = `${namesake.withheld ? "suggested " : ""}${kindName(namesake.kind).toLowerCase()}`;
  const note = `The ${kind} “${namesake.name}” has that name. The two would become one, with the sources, contents and relations of both.`;
  const submit = async () => {
    await correct(request);
    follow(namesake.id);
  };
  openDialog({
    title: `Merge “${item.name}” into “${namesake.name}”?`,
    body: h("p", note),
    verb: "Merge",
    submit,
  });
}

/** The selection goes to what remains of a merge, unless the queue has a next question. */
const follow = (id) => route.question || go({ item: id }, { replace: true });

export function retype(item) {
  const ends = [item.source, item.target].map((id) => model.items.get(id)?.kind).join();
  const fits = (kind) => model.rules.ends[kind].some((pair) => pair.join() === ends);
  const kinds = (isRelation(item) ? relationKinds().filter(fits) : elementKinds()).filter(
    (kind) => kind !== item.kind,
  );
  if (!kinds.length) return toast("No other kind of relation can join these two elements.");
  const keys = [...item.spans.keys()];
  const owner = fieldGroup((kind) => ({ owner: fieldFor(kind, "owner", item, keys) }));
  const kind = choiceField("New kind", kindOptions(kinds), kinds[0], owner.rebuild);
  owner.rebuild(kinds[0]);
  const submit = () =>
    correctOrAsk(
      { retype: reference(item), to: kind.value(), ...changesTo(kind.value(), {}, owner.values()) },
      item,
    );
  openDialog({
    title: `Retype “${titleOf(item)}”`,
    body: [kind.node, owner.node],
    verb: "Retype",
    submit,
  });
}

export function merge(item) {
  if (isRelation(item)) return;
  const words = new Set(item.name.toLowerCase().split(/\W+/));
  const shared = (element) =>
    element.name
      .toLowerCase()
      .split(/\W+/)
      .filter((word) => words.has(word)).length;
  const others = nearby(
    THINGS.includes(item.kind) ? THINGS : [item.kind],
    item.spans.keys(),
  ).filter((e) => e !== item);
  const target = pickerField(
    "Into",
    others.sort((a, b) => shared(b) - shared(a)),
  );
  const note = h(
    "p.subtitle",
    "The other element keeps its name, and takes over this one's sources, contents and relations.",
  );
  const submit = async () => {
    await correct({ merge: reference(item), into: { id: target.value() } });
    follow(target.value());
  };
  openDialog({ title: `Merge “${item.name}”`, body: [target.node, note], verb: "Merge", submit });
}

export function edit(item) {
  const group = fieldGroup(fieldsFor);
  group.rebuild(item.kind, item, [...item.spans.keys()]);
  if (!Object.keys(group.fields).length) return rename(item);
  const submit = () => {
    const to = changesTo(item.kind, item, group.values());
    const request = { change: reference(item), to };
    if (to.owner) return correctOrAsk(request, item);
    return Object.keys(to).length && correct(request);
  };
  openDialog({
    title: `Change ${kindName(item.kind).toLowerCase()} “${titleOf(item)}”`,
    body: group.node,
    submit,
  });
}

/** The engineer's earlier text, to be edited with the new reading in sight. */
export function correctAgain(doubt, item) {
  const fields = doubt.sides.map(([name, mine]) => [name, textField(capitalised(name), mine)]);
  const reading = doubt.sides.map(([name, , read]) =>
    h("p.subtitle", `New reading of the ${name}: ${read || "none"}`),
  );
  const submit = () =>
    override(
      item,
      fields.map(([name, field]) => [name, field.value()]),
    );
  openDialog({
    title: `Correct “${titleOf(item)}” again`,
    body: [fields.map(([, field]) => field.node), reading],
    submit,
  });
}

/** A correction of its own, so that one undo brings the engineer's text back. */
export function useNewReading(doubt, item) {
  if (!doubt.applies) return decide("accept", [item]);
  return override(
    item,
    doubt.sides.map(([name, , read]) => [name, read]),
  );
}

function override(item, pairs) {
  const [it, to] = [reference(item), Object.fromEntries(pairs)];
  return correct("name" in to ? { rename: it, to: to.name } : { change: it, to });
}

export function dismiss(finding) {
  const reason = textField("Reason", "", {
    required: true,
    placeholder: "Why this needs no action",
  });
  const [passage] = passagesOf(finding.requirements);
  const at = passage && quoteOf(passage);
  const submit = () =>
    correct({ dismiss: finding.kind, at, message: finding.message, reason: reason.value() });
  openDialog({
    title: "Dismiss finding",
    body: [h("p", finding.message), reason.node],
    verb: "Dismiss",
    submit,
  });
}
