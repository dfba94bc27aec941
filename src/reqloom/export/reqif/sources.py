"""The ReqIF files that a model was read from, taken over as they are.

A tool updates a module only if it finds its own identifiers: of the module, its objects, their
types and their attributes. Only the file itself has all of those, and the texts' formatting.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from reqloom.errors import InputError
from reqloom.export.reqif.document import LISTS, OF_MODEL, Document, Node, referent
from reqloom.readers.formats.containers import Archive, parse_xml

_MOMENT = timedelta(seconds=1)


@dataclass
class Sources:
    roots: list[Node] = field(default_factory=list)
    attachments: dict[str, bytes] = field(default_factory=dict)
    """The pictures and embedded objects that came with them."""

    def add(self, data: bytes, name: str) -> None:
        if not data.startswith(b"PK"):
            self.roots.append(parse_xml(data, name))
            return
        archive = Archive(data, name)
        for member in sorted(archive.members):
            if member.startswith("__MACOSX") or member.endswith("/"):
                continue
            if member.lower().endswith(".reqif"):
                self.roots.append(parse_xml(archive.read(member), name))
            else:
                self.attachments[member] = archive.read(member)

    @property
    def project(self) -> str | None:
        """That of an earlier export whose model has come back with them."""
        ids = (id for root in self.roots for id in root.xpath("//@IDENTIFIER"))
        earlier = (id.removeprefix(OF_MODEL) for id in ids if id.startswith(OF_MODEL))
        return next((id.partition("-")[0] for id in earlier), None)


def take_over(document: Document, roots: Sequence[Node]) -> None:
    """All but the model of an earlier export, which the new one replaces."""
    for root in roots:
        for node in root.xpath("//*[starts-with(@IDENTIFIER, $ours)]", ours=OF_MODEL):
            node.getparent().remove(node)
        for value in root.findall(".//{*}VALUES/*"):
            if referent(value, "DEFINITION").startswith(OF_MODEL):
                value.getparent().remove(value)
        for name in LISTS:
            for node in root.findall(f".//{{*}}REQ-IF-CONTENT/{{*}}{name}/*"):
                if name == "SPEC-OBJECTS":
                    _refuse_namesake(document, node)
                document.add(name, node)


def _refuse_namesake(document: Document, node: Node) -> None:
    other = document.by_id.get(id := node.get("IDENTIFIER"))
    if other is not None and _words(other) != _words(node):
        cause = f"Different objects have the identifier {id}."
        hint = "Export the modules from their tool into one file, or model each by itself."
        raise InputError("the ReqIF sources cannot be written as one file", cause, hint)


def _words(node: Node) -> list[str]:
    return " ".join(node.xpath(".//text() | .//@THE-VALUE")).split()


def drop_loose_links(document: Document) -> None:
    """Those that somebody drew to an element which the model no longer has."""
    loose = set()
    for link in list(document.every("SPEC-RELATIONS")):
        ends = (referent(link, "SOURCE"), referent(link, "TARGET"))
        if any(end.startswith(OF_MODEL) and end not in document.by_id for end in ends):
            loose.add(link.get("IDENTIFIER"))
            link.getparent().remove(link)
    for listed in document.lists["SPEC-RELATION-GROUPS"].findall(".//{*}SPEC-RELATION-REF"):
        if (listed.text or "").strip() in loose:
            listed.getparent().remove(listed)


def touch(node: Node) -> None:
    """Date it just after its source, since a tool may pass over what is no newer than its own."""
    try:
        changed = datetime.fromisoformat(node.get("LAST-CHANGE", "")) + _MOMENT
    except (ValueError, OverflowError):
        return
    node.set("LAST-CHANGE", changed.isoformat())
