"""The requirements as ReqIF 1.2, linked to an object for each element and relation."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from lxml import etree

from reqloom.export import wording
from reqloom.export.archive import TIME
from reqloom.export.reqif.document import (
    OF_MODEL,
    Author,
    Document,
    Node,
    make,
    named,
    reference,
    referent,
)
from reqloom.export.reqif.sources import Sources, drop_loose_links, take_over, touch
from reqloom.export.wording import legible
from reqloom.model import Requirement, SystemModel, Thing
from reqloom.model.picture import ties

__all__ = ["Sources", "reqif"]

_MODELLED = "Model elements"


def reqif(
    model: SystemModel, project: str, sources: Sequence[Node] = (), marking: str = ""
) -> bytes:
    """`sources` are the ReqIF files that the model was read from. They are used up."""
    document, title = Document(), model.specification.title
    ours, modeller = (Author(document, f"{side}{project}") for side in ("reqloom-", OF_MODEL))
    take_over(document, sources)
    requirements = model.specification.requirements
    kept = {r.key: r.place.identifier for r in requirements if r.place.identifier in document.by_id}
    ids = {
        r.key: kept.get(r.key) or r.place.identifier or ours.id("requirement", r.key)
        for r in requirements
    }
    if others := [requirement for requirement in requirements if requirement.key not in kept]:
        ours.specification(title, _outline(ours, others, ids), marking)
    for tie in ties(requirements):
        if tie.source not in kept or tie.target not in kept:
            ours.link(tie.kind.value, ids[tie.source], ids[tie.target])
    modeller.specification(f"{title}: model", _elements(modeller, model, ids), marking)
    _annotate(modeller, model, ids)
    for node in {document.by_id[id] for id in kept.values() if id}:
        touch(node)
    drop_loose_links(document)
    _group_links(modeller)
    return _content(document, _header(ours, title, marking, sources), sources)


def _outline(author: Author, requirements: Sequence[Requirement], ids: Mapping[str, str]) -> Node:
    """Add the headings and requirements, and return them as a tree."""
    levels: dict[tuple[str, ...], Node] = {(): make("CHILDREN")}
    met: Counter[tuple[str, ...]] = Counter()
    for requirement in requirements:
        headings = requirement.place.headings
        levels = {path: level for path, level in levels.items() if headings[: len(path)] == path}
        for path in (headings[:depth] for depth in range(len(levels), len(headings) + 1)):
            met[path] += 1
            id = author.id("heading", *path, str(met[path]))
            entry = author.object("Heading", id, {"ReqIF.ChapterName": path[-1]})
            levels[path] = make("CHILDREN")
            entry.append(levels[path])
            levels[path[:-1]].append(entry)
        if (id := ids[requirement.key]) not in author.document.by_id:
            levels[headings].append(author.object("Requirement", id, _values(requirement)))
    return levels[()]


def _values(requirement: Requirement) -> dict[str, str]:
    values = {"ReqIF.ForeignID": requirement.id or requirement.key, "ReqIF.Text": requirement.text}
    values["Source"] = str(requirement.place)
    for name, text in requirement.attributes:
        while name in values or name == _MODELLED:
            name += " (document)"
        values[name] = text
    return values


def _elements(author: Author, model: SystemModel, ids: Mapping[str, str]) -> Node:
    entries = make("CHILDREN")
    for item in wording.items(model):
        values = {"Element": wording.describe(model, item), "Kind": wording.kind(item)}
        values["Status"] = wording.standing(item)
        entries.append(author.object("Element", author.id(item.id), values))
        links = {
            "trace": item.requirements,
            "satisfy": item.satisfies if isinstance(item, Thing) else (),
        }
        for kind, keys in links.items():
            for key in filter(ids.__contains__, keys):
                author.link(kind, author.id(item.id), ids[key])
    return entries


def _annotate(author: Author, model: SystemModel, ids: Mapping[str, str]) -> None:
    modelled: dict[str, dict[str, None]] = {id: {} for id in ids.values()}
    for item in wording.items(model):
        for key in filter(ids.__contains__, item.requirements):
            modelled[ids[key]][f"{wording.kind(item)} {wording.describe(model, item)}"] = None
    for id, elements in modelled.items():
        if referent(node := author.document.by_id[id], "TYPE") in author.document.by_id:
            author.set(node, _MODELLED, "; ".join(elements))


def _group_links(author: Author) -> None:
    """DOORS imports a link only as one of a group, which says between which modules it lies."""
    document = author.document
    homes = {
        referent(entry, "OBJECT"): specification.get("IDENTIFIER")
        for specification in document.every("SPECIFICATIONS")
        for entry in specification.iter("{*}SPEC-HIERARCHY")
    }
    groups = defaultdict(list)
    listed = document.lists["SPEC-RELATION-GROUPS"].iter("{*}SPEC-RELATION-REF")
    grouped = {(link.text or "").strip() for link in listed}
    for link in document.every("SPEC-RELATIONS"):
        id, source, target = (
            link.get("IDENTIFIER"),
            *(homes.get(referent(link, end)) for end in ("SOURCE", "TARGET")),
        )
        if id.startswith("reqloom-") and id not in grouped and source and target:
            groups[referent(link, "TYPE"), source, target].append(id)
    for (type, source, target), links in groups.items():
        group = named(
            "RELATION-GROUP",
            author.id("group", type, source, target),
            document.by_id[type].get("LONG-NAME"),
            reference("SOURCE-SPECIFICATION", "SPECIFICATION", source),
            reference("SPEC-RELATIONS", "SPEC-RELATION", *links),
            reference("TARGET-SPECIFICATION", "SPECIFICATION", target),
            author.type("RELATION-GROUP-TYPE", "Links"),
        )
        document.add("SPEC-RELATION-GROUPS", group)


def _header(author: Author, title: str, marking: str, sources: Sequence[Node]) -> Node:
    """It answers the first source, whose tool may know an exchange by these values."""
    theirs = next((h for root in sources for h in root.iter("{*}REQ-IF-HEADER")), make("NONE"))
    fields = {
        "COMMENT": "\n".join(dict.fromkeys(filter(None, (marking, theirs.findtext("{*}COMMENT"))))),
        "CREATION-TIME": theirs.findtext("{*}CREATION-TIME") or f"{TIME.isoformat()}Z",
        "REPOSITORY-ID": theirs.findtext("{*}REPOSITORY-ID"),
        "REQ-IF-TOOL-ID": "Reqloom",
        "REQ-IF-VERSION": "1.0",  # as the schema fixes it, for 1.2 too
        "SOURCE-TOOL-ID": theirs.findtext("{*}SOURCE-TOOL-ID") or "Reqloom",
        "TITLE": theirs.findtext("{*}TITLE") or title,
    }
    children = (make(tag, legible(text)) for tag, text in fields.items() if text or tag == "TITLE")
    return make(
        "REQ-IF-HEADER", *children, IDENTIFIER=theirs.get("IDENTIFIER") or author.id("header")
    )


def _content(document: Document, header: Node, sources: Sequence[Node]) -> bytes:
    content = make("CORE-CONTENT", make("REQ-IF-CONTENT", *document.lists.values()))
    root = make("REQ-IF", make("THE-HEADER", header), content)
    if extensions := [e for source in sources for e in source.findall("{*}TOOL-EXTENSIONS/*")]:
        root.append(make("TOOL-EXTENSIONS", *extensions))
    # Indenting would put spaces into a source's formatted text, so only whole entries get a line.
    for node in (*root, header, *document.lists.values(), *document.by_id.values()):
        node.tail = "\n"
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8")) + b"\n"
