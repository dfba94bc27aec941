"""A Gaphor file being written: a flat list of entries that refer to one another by ID."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import resources
from typing import Any, Self

from lxml import etree

from reqloom.export.wording import derived_id, legible
from reqloom.model import ElementKind, Packaged, SystemModel, identifier

ROOT = "model"
_FILE = "https://gaphor.org/model"
_LANGUAGES = {
    name: f"https://gaphor.org/modelinglanguage/{name}"
    for name in ("Core", "general", "UML", "SysML")
}


@dataclass(eq=False)
class Entry:
    type: str
    """With its modelling language: "SysML:Block"."""
    id: str
    values: dict[str, str] = field(default_factory=dict)
    references: dict[str, list[str]] = field(default_factory=dict)
    """Gaphor sets the opposite end of each as it loads."""

    def set(self, **values: object) -> Self:
        """Gaphor's names for what is drawn have hyphens, for which `__` stands."""
        self.values |= {name.replace("__", "-"): str(value) for name, value in values.items()}
        return self

    def refer(self, **references: str | Sequence[str] | None) -> Self:
        for name, ids in references.items():
            if ids:
                held = self.references.setdefault(name.replace("__", "-"), [])
                held += [ids] if isinstance(ids, str) else ids
        return self

    def note(self, *texts: str) -> None:
        if lines := [text for text in (self.values.get("note", ""), *texts) if text]:
            self.values["note"] = "\n".join(lines)


class Document:
    """Every ID is an element's own or derives from one, so it is the same in the next export."""

    def __init__(self, model: SystemModel) -> None:
        self.model = model
        self.by_id: dict[str, Entry] = {}
        style = (resources.files(__package__) / "style.css").read_text("utf-8")
        self.add("Core:StyleSheet", "style").set(styleSheet=style)
        self.add("UML:Package", ROOT, model.specification.title)

    def add(
        self, type: str, id: str, name: str = "", /, **references: str | Sequence[str] | None
    ) -> Entry:
        assert id not in self.by_id, f"two entries have the ID {id}"
        self.by_id[id] = Entry(type, id, {"name": name} if name else {})
        return self.by_id[id].refer(**references)

    def package(self, *path: str) -> str:
        """The ID of the package with these names, from the outermost inwards."""
        if not path:
            return ROOT
        if (id := derived_id("folder", path[-1], *path[:-1])) not in self.by_id:
            self.add("UML:Package", id, path[-1], nestingPackage=self.package(*path[:-1]))
        return id

    def home(self, name: str) -> str:
        """The model's own package that began with this name, such as "Structure", or a new one."""
        own = identifier(ElementKind.PACKAGE, name)
        return own if own in self.model.by_id else self.package(name)

    def define(self, element: Packaged, type: str, default: str) -> Entry:
        """In its own package or, if it has none, in the package named `default`."""
        package = element.package or self.home(default)
        return self.add(type, element.id, element.name, package=package)

    def literal(self, owner: Entry, role: str, value: object, type: str = "String") -> None:
        literal = self.add(f"UML:Literal{type}", f"{owner.id}_{role}", str(value)).set(value=value)
        owner.refer(**{role: literal.id})

    def stereotype(self, entry: Entry, name: str, metaclass: str = "Class") -> None:
        if (id := derived_id("stereotype", name, metaclass)) not in self.by_id:
            self._declare_stereotype(id, name, metaclass)
        self.add(
            "UML:InstanceSpecification", f"{entry.id}_applied", classifier=id, extended=entry.id
        )

    def _declare_stereotype(self, id: str, name: str, metaclass: str) -> None:
        if "profile" not in self.by_id:
            self.add("UML:Profile", "profile", "Keywords", nestingPackage=ROOT)
        if (base := f"metaclass_{metaclass}") not in self.by_id:
            self.add("UML:Class", base, metaclass, package="profile")
        self.add("UML:Stereotype", id, name, package="profile")
        ends = (f"{id}_base", f"{id}_end")
        self.add("UML:Property", ends[0], "baseClass", structuredClassifier=id, type=base)
        end = self.add("UML:ExtensionEnd", ends[1], structuredClassifier=base, type=id)
        end.set(aggregation="composite")
        self.add("UML:Extension", f"{id}_extension", package="profile", memberEnd=ends).refer(
            ownedEnd=end.id
        )

    def content(self) -> bytes:
        versions = {"version": "4", "gaphor-version": "3.2.0"}
        namespaces: dict[Any, str] = {None: _FILE, **_LANGUAGES}
        root = etree.Element(f"{{{_FILE}}}gaphor", versions, nsmap=namespaces)
        # Gaphor drops it on saving, after which no export replaces the file.
        root.append(etree.Comment(" Written by Reqloom "))
        model = _child(root, "model")
        for entry in self.by_id.values():
            language, type = entry.type.split(":")
            node = etree.SubElement(model, f"{{{_LANGUAGES[language]}}}{type}", id=entry.id)
            for name, value in entry.values.items():
                _child(_child(node, name), "val").text = legible(value)
            for name, ids in entry.references.items():
                holder = (
                    _child(node, name) if len(ids) == 1 else _child(_child(node, name), "reflist")
                )
                for id in ids:
                    _child(holder, "ref").set("refid", id)
        etree.indent(root, "")
        return bytes(etree.tostring(root, xml_declaration=True, encoding="utf-8")) + b"\n"


def _child(parent: etree._Element, name: str) -> etree._Element:
    return etree.SubElement(parent, f"{{{_FILE}}}{name}")
