// What awaits a decision, least certain first.

const queueView = {
  title: "Queue",
  rowHeight: 48,
  total: () => undecided([...model.items.values()]).length,
  filters: () => [sectionChoice(), kindChoice(undecided([...model.items.values()]))],
  rows() {
    // Of two that are equally sure, the one that fewer requirements support is the more doubtful.
    const byDoubt = (a, b) => a.confidence - b.confidence || a.spans.size - b.spans.size;
    return undecided([...model.items.values()])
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
