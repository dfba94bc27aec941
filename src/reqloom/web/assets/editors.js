// Dialogs that change what the model already has.

const THINGS = ["block", "actor"];
const REFERENCES = ["source", "target", "owner", "performer"];
const RELATION_TEXTS = {
  composition: ["multiplicity"],
  aggregation: ["multiplicity"],
  generalization: [],
  association: ["label", "multiplicity"],
  include: [],
  extend: ["guard"],
  flow: ["guard"],
  message: ["label", "limit"],
  transition: ["label", "guard", "effect", "limit"],
};

const reference = (row) => (isPassage(row) ? { requirement: row.key } : { id: row.id });
const kindOptions = (kinds) => kinds.map((kind) => [kind, kindName(kind)]);
const elementKinds = () => Object.keys(KINDS).filter((kind) => kind in model.rules.owners);
const relationKinds = () => Object.keys(KINDS).filter((kind) => kind in model.rules.ends);

/** Elements of these kinds, those from the requirements in view first. */
function nearby(kinds, keys) {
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
    .map((e) => [distance(e), e]);
  return ranked.sort((a, b) => a[0] - b[0]).map(([, element]) => element);
}

function ownerField(kind, item, keys) {
  const kinds = model.rules.owners[kind];
  if (!kinds.some(Boolean)) return null;
  const candidates = nearby(kinds, keys).filter((element) => element !== item);
  const required = !kinds.includes("");
  const present = candidates.find((element) => element.id === item.owner);
  const likely =
    candidates.find((element) => element.owned.some((owned) => owned.kind === kind)) ??
    candidates[0];
  return pickerField("Owner", candidates, present ?? (required || !item.id ? likely : undefined), {
    required,
  });
}

function elementFields(kind, item, keys) {
  const isStep = kind === "action" || kind === "decision";
  const domains = ["machine", "device", "environment", "designed"];
  return {
    value: kind === "value" && textField("Value", item.value, { placeholder: "at least 48 Wh" }),
    owner: ownerField(kind, item, keys),
    performer:
      isStep &&
      pickerField("Done by", nearby(THINGS, keys), model.items.get(item.performer), {
        required: false,
      }),
    initial: (isStep || kind === "state") && checkField("Initial", item.initial),
    domain:
      THINGS.includes(kind) &&
      item.id &&
      choiceField(
        "Problem domain",
        [...(item.domain ? [] : [["", "None"]]), ...kindOptions(domains)],
        item.domain,
      ),
  };
}

function relationFields(kind, item, keys) {
  const ends = (side) =>
    nearby(
      model.rules.ends[kind].map((pair) => pair[side]),
      keys,
    );
  const names = {
    composition: ["Whole", "Part"],
    aggregation: ["Whole", "Part"],
    generalization: ["Special", "General"],
  };
  const [from, to] = names[kind] ?? ["From", "To"];
  const label = (name) =>
    name === "label" && kind === "transition" ? "Trigger" : capitalised(name);
  const present = ["label", "guard", "effect", "multiplicity", "limit"].filter(
    (name) => item.id && item[name],
  );
  const texts = [...new Set([...(RELATION_TEXTS[kind] ?? ["label"]), ...present])];
  const scenarios = kind === "message" && nearby(["scenario"], keys);
  return {
    source: pickerField(from, ends(0), model.items.get(item.source)),
    target: pickerField(to, ends(1), model.items.get(item.target)),
    ...Object.fromEntries(texts.map((name) => [name, textField(label(name), item[name])])),
    owner:
      scenarios && pickerField("Scenario", scenarios, model.items.get(item.owner) ?? scenarios[0]),
    reply: kind === "message" && checkField("Reply", item.reply),
    negated: checkField("Forbidden", item.negated),
  };
}

/** Those of `values` that differ from the item's own, in the form that a correction takes. */
function changesTo(item, values) {
  const changed = Object.entries(values).filter(
    ([name, value]) => (value || "") !== (item[name] || ""),
  );
  const sendable = ([name, value]) => [
    name,
    REFERENCES.includes(name) ? (value ? { id: value } : {}) : value,
  ];
  return Object.fromEntries(changed.map(sendable));
}

function rename(item) {
  if (isRelation(item)) return edit(item);
  const name = textField("Name", item.name, { required: true });
  const submit = () =>
    name.value() !== item.name && correct({ rename: reference(item), to: name.value() });
  openDialog({ title: `Rename “${item.name}”`, body: name.node, verb: "Rename", submit });
}

function retype(item) {
  const ends = [item.source, item.target].map((id) => model.items.get(id)?.kind).join();
  const fits = (kind) => model.rules.ends[kind].some((pair) => pair.join() === ends);
  const kinds = (isRelation(item) ? relationKinds().filter(fits) : elementKinds()).filter(
    (kind) => kind !== item.kind,
  );
  if (!kinds.length) return toast("No other kind of relation can join these two elements.");
  const keys = [...item.spans.keys()];
  const owner = fieldGroup((kind) => ({
    owner: isRelation(item) ? relationFields(kind, item, keys).owner : ownerField(kind, item, keys),
  }));
  const kind = choiceField("New kind", kindOptions(kinds), kinds[0], owner.rebuild);
  owner.rebuild(kinds[0]);
  const submit = () =>
    correctOrAsk(
      { retype: reference(item), to: kind.value(), ...changesTo({}, owner.values()) },
      item,
    );
  openDialog({
    title: `Retype “${titleOf(item)}”`,
    body: [kind.node, owner.node],
    verb: "Retype",
    submit,
  });
}

function merge(item) {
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
    go({ item: target.value() }, { replace: true });
  };
  openDialog({ title: `Merge “${item.name}”`, body: [target.node, note], verb: "Merge", submit });
}

function edit(item) {
  const group = fieldGroup(isRelation(item) ? relationFields : elementFields);
  group.rebuild(item.kind, item, [...item.spans.keys()]);
  if (!Object.keys(group.fields).length) return rename(item);
  const submit = () => {
    const to = changesTo(item, group.values());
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
function correctAgain(doubt, item) {
  const fields = doubt.sides.map(([name, mine]) => [name, textField(capitalised(name), mine)]);
  const reading = doubt.sides.map(([name, , read]) =>
    h("p.subtitle", `New reading of the ${name}: ${read || "none"}`),
  );
  const submit = () => override(item, fields.map(([name, field]) => [name, field.value()]));
  openDialog({
    title: `Correct “${titleOf(item)}” again`,
    body: [fields.map(([, field]) => field.node), reading],
    submit,
  });
}

/** A correction of its own, so that one undo brings the engineer's text back. */
function useNewReading(doubt, item) {
  if (!doubt.applies) return decide("accept", [item]);
  return override(item, doubt.sides.map(([name, , read]) => [name, read]));
}

function override(item, pairs) {
  const [it, to] = [reference(item), Object.fromEntries(pairs)];
  return correct("name" in to ? { rename: it, to: to.name } : { change: it, to });
}

function dismiss(finding) {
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
