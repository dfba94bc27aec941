"""A SysML v2 file being written."""

from reqloom.export.formulas import Limits
from reqloom.export.sysml2.text import Scope
from reqloom.model import Packaged, SystemModel

_PACKAGES = (
    *("Scopes", "Packages", "Structure", "Payloads", "Ports", "Context", "UseCases", "Signals"),
    *("Activities", "Allocations", "Scenarios", "States", "Requirements", "Satisfaction", "Trace"),
    "Diagrams",
)


class Document:
    def __init__(self, model: SystemModel) -> None:
        self.model = model
        self.limits = Limits(model)
        self.root = Scope(Scope("").declare("package", model.specification.title).head)
        self.root.members.append("private import ScalarValues::*;")
        self.packages = {name: self.root.package(name) for name in _PACKAGES}
        self.declared: dict[str, Scope] = {}
        """The declaration of each element and relation, by its ID."""
        self.parts: dict[Scope, dict[str, Scope]] = {}
        """For each whole, its first usage of each thing."""
        self.usages: dict[str, dict[Scope, Scope]] = {}
        """For each element, its first usage in each scope."""

    def define(self, element: Packaged, keyword: str, default: str) -> Scope:
        """In its own package or, if it has none, in the package named `default`."""
        package = self.declared[element.package] if element.package else self.packages[default]
        self.declared[element.id] = package.declare(keyword, element.name)
        return self.declared[element.id]

    def use(self, scope: Scope, keyword: str, id: str, name: str = "", rest: str = "") -> Scope:
        """A usage of the element with this ID, by default under its name in lower case."""
        name = name or self.model.by_id[id].name.lower()
        usage = scope.declare(keyword, name, f" : {self.declared[id].qualified}{rest}")
        self.usages.setdefault(id, {}).setdefault(scope, usage)
        return usage

    def text(self) -> str:
        for package in self.packages.values():
            if not package.members:
                self.root.members.remove(package)
        return "".join(f"{line}\n" for line in self.root.lines())
