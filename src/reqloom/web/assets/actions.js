// Accepting and rejecting, and the buttons for every correction.

const undecided = (items) => items.filter((item) => !item.status && !item.rejected);

/** The page shows a decision at once, so that a quick reviewer never waits for the disk. */
function decide(verb, items) {
  const affected = verb === "accept" ? items : items.flatMap(withDependants);
  const next = following(affected);
  for (const item of affected)
    Object.assign(item, verb === "accept" ? { status: "accepted" } : { rejected: true });
  const saved = correct({ [verb]: items.map(reference) });
  if (next) go(next, { replace: true });
  else render();
  return saved;
}

/** What cannot stay once `item` is deleted, as far as the page can tell. */
function withDependants(item) {
  const outlives = (owned) =>
    model.rules.owners[owned.kind]?.includes(model.items.get(item.owner)?.kind ?? "");
  return [
    item,
    ...item.relations,
    ...item.owned.filter((owned) => !outlives(owned)).flatMap(withDependants),
  ];
}

/** Where to go once `items` are decided: on down the list, if the selection is among them. */
function following(items) {
  const { item, passage } = selection();
  const decided = new Set(items);
  const inList = route.view === "document" ? passage : item;
  const index = shell.rows.indexOf(inList);
  if (index < 0 || (item && !decided.has(item))) return undefined;
  const left = (row) => undecided(row.items ?? [row]).some((other) => !decided.has(other));
  const next = [...shell.rows.slice(index + 1), ...shell.rows.slice(0, index)].find(left);
  return next ? app.views[route.view].destination(next)() : NOTHING_SELECTED;
}

/** Rejecting requirements spares what other requirements also support. */
function onlyFrom(passages) {
  const keys = new Set(passages.map((passage) => passage.key));
  return itemsFrom(passages).filter((item) => [...item.spans.keys()].every((key) => keys.has(key)));
}

const itemsFrom = (passages) =>
  undecided([...new Set(passages.flatMap((passage) => passage.items))]);

function acceptSelection() {
  const { item, passage } = selection();
  const items = item ? undecided([item]) : passage ? itemsFrom([passage]) : [];
  if (items.length) decide("accept", items).catch(complain);
  else step(1);
}

function rejectSelection() {
  const { item, passage } = selection();
  const items = item ? [item].filter((it) => !it.rejected) : passage ? onlyFrom([passage]) : [];
  if (items.length) decide("delete", items).catch(complain);
}

function dismissSelection() {
  const { passage, finding = passage && openGap(passage) } = selection();
  if (finding && isOpen(finding)) dismiss(finding);
}

function confirmBulk(verb, items) {
  const [name, consequence] =
    verb === "accept"
      ? ["Accept", "They are marked as reviewed."]
      : ["Reject", "They leave the model, with whatever they contain and their relations."];
  const sample = items.slice(0, 6).map((item) => h(".entry", kindTag(item.kind), itemLabel(item)));
  const rest =
    items.length > sample.length &&
    h("p.subtitle", `and ${number(items.length - sample.length)} more`);
  const body = [
    h("div", sample, rest),
    h("p.subtitle", `${consequence} One undo takes it all back.`),
  ];
  openDialog({
    title: `${name} ${describeItems(items)}?`,
    body,
    verb: name,
    submit: () => decide(verb, items),
  });
}

/** Each list is asked for only on a click, since it can hold the whole model. */
function bulkButtons(toAccept, toReject) {
  const button = (text, verb, items) => {
    const onclick = () =>
      items().length ? confirmBulk(verb, items()) : toast("Nothing here is left to decide.");
    return h(
      "button",
      { onclick, title: "Whatever the search and filters leave in this list" },
      text,
    );
  };
  return [button("Accept all", "accept", toAccept), button("Reject all", "delete", toReject)];
}

function actionButton(selector, text, key, onclick) {
  return h(
    `button${selector}`,
    { onclick, "aria-label": text, "aria-keyshortcuts": key },
    text,
    h("kbd", key),
  );
}

const REVIEW_ACTIONS = {
  item: (item) =>
    h(
      ".actions",
      !item.status && actionButton(".primary", "Accept", "a", acceptSelection),
      actionButton(".danger", item.status ? "Delete" : "Reject", "x", rejectSelection),
      !item.status && actionButton("", "Next", "j", () => step(1)),
      !isRelation(item) && actionButton("", "Rename", "r", () => rename(item)),
      actionButton("", "Retype", "t", () => retype(item)),
      !isRelation(item) && actionButton("", "Merge", "m", () => merge(item)),
      actionButton("", "Change", "e", () => edit(item)),
      !isRelation(item) &&
        actionButton("", "Relate", "l", () => addRelation(selectedWords(), item)),
    ),
  passage: (passage) =>
    h(
      ".actions",
      itemsFrom([passage]).length > 0 && actionButton(".primary", "Accept", "a", acceptSelection),
      onlyFrom([passage]).length > 0 && actionButton(".danger", "Reject", "x", rejectSelection),
      actionButton("", "Add", "n", () => addElement(wordsInView())),
      actionButton("", "Relate", "l", () => addRelation(wordsInView())),
      openGap(passage) && actionButton("", "Dismiss", "d", dismissSelection),
    ),
  finding: (finding) => h(".actions", actionButton("", "Dismiss", "d", dismissSelection)),
};

/** The selected words, or else the whole of the selected requirement. */
const wordsInView = () => selectedWords() ?? (selection().passage && quoteOf(selection().passage));
const onItem = (action) => () => selection().item && action(selection().item);

const REVIEW_KEYS = {
  a: acceptSelection,
  x: rejectSelection,
  Delete: rejectSelection,
  r: onItem(rename),
  t: onItem(retype),
  m: onItem(merge),
  e: onItem(edit),
  n: () => addElement(wordsInView()),
  l: () =>
    addRelation(
      wordsInView(),
      model.elements.find((element) => element.id === route.item),
    ),
  d: dismissSelection,
  u: undo,
  "Control+z": undo,
};
