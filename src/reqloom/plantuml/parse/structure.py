"""Block definition and use case diagrams, which share their declarations and arrows."""

import re

from reqloom.model import DiagramType, ElementKind, RelationKind
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.members import Members
from reqloom.plantuml.parse.nesting import Nesting
from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import (
    QUOTED,
    SHAFT,
    STEREOTYPE,
    WORD,
    Declaration,
    declaration,
    plain,
    stereotypes,
    unwrapped,
    whole_caption,
)

_CLASSES = (
    "abstract class|static class|abstract|class|interface|enum|entity|annotation|struct|protocol"
    "|exception|metaclass|stereotype|dataclass|record|object|map|json|block"
)
_SHAPES = (
    "package|namespace|rectangle|frame|folder|node|cloud|database|component|card|together|agent"
    "|artifact|boundary|control|collections|queue|stack|storage|file|hexagon|label|circle|diamond"
    "|portin|portout|port"
)
_DECLARATION = re.compile(
    rf"[-+#~]?(?:({_CLASSES})|(actor|person)|(usecase)|({_SHAPES}))/?(?=[\s\"{{(]|$)\s*+(.*)", re.I
)
_END = rf"{QUOTED}|\([^()]++\)/?|:[^:]++:/?|\[[^\[\]]++\]|{WORD}"
_TRIM = r"(?:\s*+(?:<<[^<>]*+>>|#[\w;.#]++(?::\w[\w;.#]*+)*+))*+"
_RELATION = re.compile(
    rf"(?P<left>{_END}){_TRIM}(?:\s++\[[^\]]*+\])?\s*+(?P<near>{QUOTED})?(?:/\S++)?\s*+"
    rf"(?P<tail>\(\)|<\|[|:]?|<<?|\}}[o|]?|\|[o|]|[*o#x+^)0])?(?P<shaft>{SHAFT}(?:\(?0\)?[-.]++)?)"
    r"(?P<head>\(\)|[|:]?\|>|>>?|[o|]\{|[o|]\||[*#{+^]|[ox0(](?=[\s\"]))?"
    rf"\s*+(?P<far>{QUOTED})?(?:/\S++)?\s*+(?:\[[^\]]*+\]\s++)?(?P<right>{_END}){_TRIM}"
    r"\s*+(?::\s*+(?P<label>.*))?"
)
_SHORTHAND = re.compile(rf"(?:\([^()]++\)|:[^:]++:|\[[^\]]++\])|(?:{QUOTED}|{WORD})\s++as\s")
_MEMBER = re.compile(rf"({QUOTED}|{WORD})\s*+:\s*+(.*)")
_STEREOTYPED = re.compile(rf"(?:{QUOTED}|{WORD})\s*+<<[^<>]*+>>")
_COUNT = re.compile(r"[\d*nN]++(?:\s*+\.\.\s*+[\d*nNmM]++)?|many")
_DEPENDENCIES = {"include": RelationKind.INCLUDE, "extend": RelationKind.EXTEND}


class StructureReader:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._members = Members(sketch)
        self._use_cases = sketch.type is DiagramType.USE_CASE
        self._groupings: set[str] = set()
        # Each frame holds the name of its package or system boundary.
        self._nesting: Nesting[Declaration] = Nesting(sketch)

    def read(self) -> None:
        for line in self._cursor.statements():
            self._statement(self._cursor.with_closed_quotes(line))
        self._nesting.finish()

    def _statement(self, line: Line) -> None:
        text = line.text
        declared = _DECLARATION.fullmatch(text)
        if text == "}":
            self._nesting.close("}", line)
        elif (relation := _RELATION.fullmatch(text)) and not (declared and declared[5][:1] == '"'):
            self._relation(relation, line)
        elif declared:
            self._declaration(declared, line)
        elif _SHORTHAND.match(text) or _STEREOTYPED.fullmatch(text):
            self._shorthand(line)
        elif (member := _MEMBER.fullmatch(text)) and not self._use_cases:
            self._members.add(self._end(member[1], line), Line(line.number, member[2]))
        elif text.startswith(("<>", "()")):
            self._sketch.ignored.add(declaration(text[2:]).code)
        else:
            self._sketch.skip(line)

    def _declaration(self, match: re.Match[str], line: Line) -> None:
        classifier, actor, use_case, shape, rest = match.groups()
        if rest.endswith("["):
            self._cursor.until(re.compile(r"\]$"), line, "description", "]")
        declared = declaration(rest.removesuffix("["))
        if shape and declared.opens:
            self._nesting.open(line, shape.lower(), "}", declared)
        if shape and (declared.opens or shape.lower() in ("package", "namespace", "label")):
            self._grouping(declared, line)
            return
        kind = ElementKind.USE_CASE if use_case else ElementKind.BLOCK
        is_actor = actor or "actor" in declared.stereotypes
        element = self._declare(declared, ElementKind.ACTOR if is_actor else kind, line)
        if (classifier or "").lower() == "enum":
            self._sketch.change(element, stereotype="enumeration")
        if declared.opens and not shape:
            self._body(element, line, (classifier or actor or use_case).lower())

    def _grouping(self, declared: Declaration, line: Line) -> None:
        if "block" in declared.stereotypes and not self._use_cases:
            self._declare(declared, ElementKind.BLOCK, line)
        else:
            self._groupings.add(declared.code)

    def _shorthand(self, line: Line) -> None:
        alias = line.text.rpartition(" as ")[2]
        kinds = {"(": ElementKind.USE_CASE, ":": ElementKind.ACTOR, "[": ElementKind.BLOCK}
        kind = kinds.get(line.text[0]) or kinds.get(alias[:1]) or self._default_kind
        self._declare(declaration(line.text), kind, line)

    @property
    def _default_kind(self) -> ElementKind:
        return ElementKind.ACTOR if self._use_cases else ElementKind.BLOCK

    def _declare(self, declared: Declaration, kind: ElementKind, line: Line) -> str:
        own = [name for name in declared.stereotypes if name != kind.value]
        element = self._sketch.declare(
            declared.code,
            kind,
            declared.name,
            line,
            stereotype=own[0] if own else "",
            owner=self._boundary(line) if kind is ElementKind.USE_CASE else None,
        )
        self._sketch.mark(declared.stereotypes, kind.value, line)
        for parent in declared.parents:
            general = self._end(f'"{parent}"', line)
            self._sketch.relate(RelationKind.GENERALIZATION, element, general, line)
        return element

    def _boundary(self, line: Line) -> str | None:
        named = [frame.state for frame in self._nesting.frames if frame.state.name]
        if not named:
            return None
        return self._sketch.declare(f"{{{named[0].code}}}", ElementKind.BLOCK, named[0].name, line)

    def _body(self, owner: str, opener: Line, keyword: str) -> None:
        depth = 1
        while (line := self._cursor.peek()) and not _starts_statement(line, opener):
            self._cursor.take()
            if keyword == "json":
                depth += line.text.count("{") - line.text.count("}")
            elif line.text == "}":
                depth = 0
            else:
                self._members.add(owner, line)
            if depth <= 0:
                return
        self._sketch.unclosed(opener, keyword, "}")

    def _end(self, token: str, line: Line) -> str:
        code = unwrapped(token)
        if code not in self._sketch.ids and re.fullmatch(WORD, token):
            # `Package.Block` and `Block::member` both mean the block.
            code = code.partition("::")[0]
            if (last := code.rpartition(".")[2]) in self._sketch.ids:
                code = last
        if token[0] == "(":
            owner = None if code in self._sketch.ids else self._boundary(line)
            return self._sketch.refer(code, ElementKind.USE_CASE, plain(code), line, owner=owner)
        kind = {":": ElementKind.ACTOR, "[": ElementKind.BLOCK}.get(token[0], self._default_kind)
        return self._sketch.refer(code, kind, plain(code), line)

    def _relation(self, match: re.Match[str], line: Line) -> None:
        tokens = [match["left"], match["right"]]
        if not self._use_cases and self._association_class(tokens, line):
            return
        ends = [self._end(token, line) for token in tokens if self._is_element(token)]
        if "hidden" in match["shaft"]:
            return
        if len(ends) < 2:
            if any(unwrapped(token) in self._groupings for token in tokens):
                self._sketch.attached.update(ends)
            return
        text = match["label"] or ""
        marks = [mark for mark in stereotypes(text) if mark not in ("forbidden", "not")]
        self._sketch.mark(marks, "relation", line)
        parts = whole_caption(STEREOTYPE.sub("", text).strip(' <>"'))
        parts["negated"] = len(marks) < len(stereotypes(text))
        kind, backwards = _kind(match["tail"] or "", match["head"] or "")
        word = (marks[0] if marks else parts["label"]).lower().removesuffix("s")
        if self._use_cases and kind is RelationKind.ASSOCIATION and word in _DEPENDENCIES:
            kind, parts["label"] = _DEPENDENCIES[word], parts["label"] if marks else ""
        source, target = reversed(ends) if backwards else ends
        if kind is RelationKind.ASSOCIATION and self._is_use_case(source) > self._is_use_case(
            target
        ):
            source, target = target, source
        count = plain((match["near" if backwards else "far"] or "").strip('"'))
        self._sketch.relate(kind, source, target, line, multiplicity=count, **parts)

    def _is_element(self, token: str) -> bool:
        code = unwrapped(token)
        if token[0] == "(" or code in self._sketch.ids:
            return True
        return code not in self._groupings and code not in self._sketch.ignored

    def _is_use_case(self, element: str) -> bool:
        return self._sketch.elements[element].kind is ElementKind.USE_CASE

    def _association_class(self, tokens: list[str], line: Line) -> bool:
        """`(Student, Course) .. Enrolment` names the association between the pair."""
        pair, other = sorted(tokens, key=lambda token: token[0] != "(")
        names = [name.strip() for name in unwrapped(pair).split(",")]
        if pair[0] != "(" or len(names) != 2 or not all(names):
            return False
        first, second = (self._end(name, line) for name in names)
        self._sketch.attached.add(named := self._end(other, line))
        if not any({first, second} == {r.source, r.target} for r in self._sketch.relations):
            label = self._sketch.elements[named].name
            self._sketch.relate(RelationKind.ASSOCIATION, first, second, line, label=label)
        return True


def _kind(tail: str, head: str) -> tuple[RelationKind, bool]:
    """What an arrow means, and whether its source is on the right."""
    if tail.startswith(("<|", "^")) or head.endswith(("|>", "^")):
        return RelationKind.GENERALIZATION, tail.startswith(("<|", "^"))
    for sign, kind in (("*", RelationKind.COMPOSITION), ("o", RelationKind.AGGREGATION)):
        if sign in (tail, head):
            return kind, tail != sign
    return RelationKind.ASSOCIATION, tail.startswith("<") and not head.startswith(">")


def _starts_statement(line: Line, opener: Line) -> bool:
    """Whether a line in a class body is really the diagram going on after a missing brace."""
    if (declared := _DECLARATION.fullmatch(line.text)) and line.text[0].islower():
        rest = declared[5]
        outdented = line.indent <= opener.indent and re.fullmatch(rf"(?:{WORD}|{QUOTED}.*)", rest)
        return bool(rest.endswith("{") or "<<block>>" in rest or (outdented and declared[1]))
    arrow = _RELATION.fullmatch(line.text)
    if not arrow or _COUNT.fullmatch(arrow["left"]):
        return False
    return len(arrow["shaft"]) > 1 and (line.indent <= opener.indent or arrow["tail"] is not None)
