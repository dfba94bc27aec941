// The corrections file, newest first.

const correctionsView = {
  title: "Corrections",
  rowHeight: 48,
  total: () => model.corrections.length,
  filters: () => filterChoice("show", "Show", [["", "All corrections"], ["stale", "Those that no longer apply"]]),
  rows() {
    const [matches, reasons] = [matcher(route.q), new Map()];
    for (const entry of model.stale) addTo(reasons, entry.number, entry.reason);
    const numbered = model.corrections.map((entry, index) => ({ ...entry, number: index + 1, reasons: reasons.get(index + 1) }));
    return numbered.filter((entry) => (route.show !== "stale" || entry.reasons) && matches(() => entry.text)).reverse();
  },
  summary: () => h("span", { title: model.file }, `Kept in ${model.file.split(/[\\/]/).at(-1)}`),
  isSelected: () => false,
  row(entry) {
    const onclick = () => enqueue(() => takeOut(entry)).catch(complain);
    const reasons = entry.reasons && firstOf(entry.reasons, 3, (reason) => h("span.subtitle", reason));
    return h(
      ".row.item.correction",
      h("span.key", entry.number),
      h("span.label", entry.text, entry.reasons && h("span", h("span.badge.warning", "No longer applies")), reasons),
      h("button", { onclick }, entry.reasons ? "Remove" : "Undo"),
    );
  },
};
