// The right pane: everything known about the selection.

function inspect({ item, passage, finding }) {
  if (item) return inspectItem(item);
  if (passage) return inspectPassage(passage);
  if (finding) return inspectFinding(finding);
  const missing = SELECTIONS.some((name) => route[name]);
  return h(".empty", missing && h("p.notice", "That is no longer in the model."), app.help());
}

function part(title, rows, render, limit = 12) {
  const heading = h("h3", title, rows.length > 1 && h("span.total", number(rows.length)));
  return rows.length > 0 && h("section", heading, firstOf(rows, limit, render));
}

function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return (
    known.length > 0 &&
    h(
      "dl",
      known.map(([name, value]) => [h("dt", name), h("dd", value)]),
    )
  );
}

const itemLink = (item) =>
  link(".entry", toItem(item), kindTag(item.kind), itemLabel(item), item.status && icon("check"));
const elementLink = (id) => id && link("", toItem(model.items.get(id)), nameOf(id));
const findingLink = (finding) => findingRow(finding, {});

function diagramLink(diagram) {
  const tag = h("span.tag", { class: `hue-${diagram.type}` }, DIAGRAM_TYPES[diagram.type].short);
  const view = route.view === "tables" ? "elements" : route.view;
  const entry = link(".entry", { diagram: diagram.slug, view }, tag, h("span.label", diagram.name));
  entry.classList.toggle("current", diagram === currentDiagram());
  return entry;
}

function inspectItem(item) {
  const passages = passagesOf(item.spans.keys()).sort((a, b) => a.position - b.position);
  const engines = [...new Set(item.evidence.map((evidence) => evidence[3]))];
  const unsupported = h("p.notice.bad", "Nothing in the text supports this.");
  return [
    h(
      "header",
      h(".row-head", kindTag(item.kind), h(".spacer"), standingOf(item)),
      h("h2", titleOf(item)),
    ),
    item.withheld && h("p.notice", "This is in no diagram or export until it is accepted."),
    app.actions?.item(item),
    doubtsPart(passages, item),
    facts([
      ["From", elementLink(item.source)],
      ["To", elementLink(item.target)],
      [item.kind === "transition" ? "Trigger" : "Label", item.label],
      ["Role", item.role],
      ["Guard", item.guard],
      ["Effect", item.effect],
      ["Multiplicity", item.multiplicity],
      ["Limit", item.limit],
      ["Forbidden", item.negated && "The text rules this out"],
      ["Reply", item.reply && "Yes"],
      ["Value", item.value],
      ["Owner", elementLink(item.owner)],
      ["Scope", item.scope && capitalised(item.scope)],
      ["Direction", item.direction],
      ["Package", elementLink(item.package)],
      ["Done by", elementLink(item.performer)],
      ["Initial", item.initial && "Yes"],
      ["Stereotype", item.stereotype],
      ["Domain", item.domain],
      ["Also called", item.aliases?.join(", ")],
      ["Found by", engines.join(", ")],
    ]),
    isUnsupported(item) && unsupported,
    part("Findings", item.findings.filter(isOpen), findingLink, 3),
    part("Items", item.items ?? [], (id) => itemLink(model.items.get(id))),
    part("Source", passages, (passage) => quotation(passage, [item]), 5),
    part("Diagrams", homesOf(item), diagramLink, 6),
    part(item.kind === "item" ? "Fields" : "Contains", item.owned, itemLink),
    part("Relations", item.relations, itemLink),
  ];
}

function inspectPassage(passage) {
  const text = h("blockquote.own", passageText(passage));
  const previewing = (item) => {
    const entry = itemLink(item);
    for (const name of ["mouseenter", "focus"])
      entry.addEventListener(name, () => fill(text, passageText(passage, [item])));
    return entry;
  };
  const linked = ([kind, id]) => [
    capitalised(kind),
    model.byKey.has(id) ? link("", toPassage(model.byKey.get(id)), id) : id,
  ];
  const role = h("span.tag.hue-requirement", ROLES[passage.role] ?? "Requirement");
  return [
    h("header", h(".row-head", role, h(".spacer"), passageBadges(passage)), h("h2", passage.key)),
    app.actions?.passage(passage),
    text,
    doubtsPart([passage]),
    passage.failure && h("p.notice.bad", `This could not be processed: ${passage.failure}`),
    facts([
      ["Place", passage.place],
      ["Section", model.sections[passage.section].headings.join(" › ")],
      ...(passage.links ?? []).map(linked),
    ]),
    part("Findings", passage.findings, findingLink, 3),
    part(
      "Elements",
      passage.items.filter((item) => !isRelation(item)),
      previewing,
      20,
    ),
    part("Relations", passage.items.filter(isRelation), previewing, 20),
    part("Diagrams", [...new Set(diagramsOf(passage))], diagramLink, 8),
    part("Attributes", passage.attributes ?? [], ([name, value]) =>
      h(".attribute", h(".subtitle", name), value),
    ),
  ];
}

function inspectFinding(finding) {
  const { items } = selection();
  return [
    h("header", h(".row-head", findingTag(finding)), h("p.lead", finding.message)),
    finding.dismissed
      ? h("p.notice", `Dismissed: ${finding.dismissed}`)
      : app.actions?.finding(finding),
    part(
      "Requirements",
      passagesOf(finding.requirements),
      (passage) => quotation(passage, items),
      6,
    ),
    part("Elements", items, itemLink),
  ];
}

function keyTable(keys) {
  const keycaps = (names) => names.split(" ").map((name) => h("kbd", name));
  return h(
    "dl.keys",
    keys.map(([names, meaning]) => [h("dt", keycaps(names)), h("dd", meaning)]),
  );
}

const READING_KEYS = [
  ["j k", "Next and previous in the list"],
  ["/", "Search"],
  ["+ - 0", "Zoom in, zoom out, fit"],
  ["w", "Diagram alone"],
];
