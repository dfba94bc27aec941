// What awaits a decision, least certain first.

function inView(item) {
  const types = item.diagrams.length ? item.diagrams.map(({ type }) => type) : [KINDS[item.kind]];
  if (route.show === "sysml") return types.some((type) => type !== "problem");
  return !route.show || types.includes(route.show);
}

const queueView = {
  title: "Queue",
  rowHeight: 48,
  total: () => undecided([...model.items.values()]).length,
  filters() {
    const types = Object.keys(DIAGRAM_TYPES).filter((type) => Object.values(KINDS).includes(type));
    const options = [
      ["", "All views"],
      ["sysml", "SysML only"],
      ...types.map((type) => [type, DIAGRAM_TYPES[type].short]),
    ];
    return [
      sectionChoice(),
      filterChoice("show", "View", options),
      kindChoice(undecided([...model.items.values()])),
    ];
  },
  rows() {
    // Of two that are equally sure, the one that fewer requirements support is the more doubtful.
    const byDoubt = (a, b) => a.confidence - b.confidence || a.spans.size - b.spans.size;
    return undecided([...model.items.values()])
      .filter(inView)
      .filter(itemFilter())
      .sort(byDoubt);
  },
  summary: (rows) => `${number(rows.length)} to review`,
  actions: (rows) =>
    bulkButtons(
      () => undecided(rows),
      () => undecided(rows),
    ),
  destination: toItem,
  isSelected: (item, selected) => item === selected.item,
  row: itemRow,
};
