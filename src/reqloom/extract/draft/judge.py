"""From one reply to the diagram that it gives, and the faults that call for another attempt."""

from dataclasses import dataclass, replace

from reqloom.errors import InputError
from reqloom.extract.draft import repair
from reqloom.extract.draft.alignment import STRUCTURAL, Source, align, without_foreign_wording
from reqloom.extract.draft.method import Attempt, Job, Method
from reqloom.extract.draft.reply import plantuml_in, reply_faults
from reqloom.extract.draft.schema import from_json
from reqloom.llm import Message, Reply
from reqloom.model import Diagram, Element, Relation, RelationKind
from reqloom.plantuml.check import Fault, FaultKind, check, picture
from reqloom.plantuml.parse import Reading, blocks, read
from reqloom.plantuml.renderer import RejectedError, Renderer
from reqloom.plantuml.write import write

# Where the reply has one of these, our reading of it is not what the model meant.
_MISLEADING = (
    FaultKind.SYNTAX_ERROR,
    FaultKind.UNCLOSED_BLOCK,
    FaultKind.PROSE_SWALLOWED,
    FaultKind.WRONG_DIAGRAM_TYPE,
)


@dataclass(frozen=True)
class Judge:
    method: Method
    renderer: Renderer

    def attempt(self, job: Job, messages: tuple[Message, ...], reply: Reply) -> Attempt:
        source = Source(job.sources)
        reading, faults = self._read(job, reply)
        repairs: list[str] = []
        if self.method.repair:
            diagram, repairs = self._mended(reading, source, reply)
            diagram = replace(diagram, name=job.name or diagram.name, slug=job.type.value)
        else:
            diagram = align(reading.diagram, source)
        rewritten = self.method.repair or reply.constraint == "schema"
        plantuml = write(diagram) if rewritten else plantuml_in(reply.text)
        rejection = self._rejection(plantuml)
        if self.method.strict:
            faults += self._strict_faults(job, reply, plantuml, repairs)
        if rejection and not faults:
            faults.append(rejection)
        return Attempt(
            messages=messages,
            reply=reply,
            plantuml=plantuml,
            diagram=diagram,
            renders=rejection is None,
            faults=tuple(dict.fromkeys(faults)),
            repairs=tuple(repairs),
        )

    def _read(self, job: Job, reply: Reply) -> tuple[Reading, list[Fault]]:
        try:
            if reply.constraint == "schema":
                return from_json(reply.text, job.type), []
            code = plantuml_in(reply.text)
            if reply.cut_short and not code.endswith("@enduml\n"):
                code = code.rstrip().rpartition("\n")[0]  # the last line is half a statement
            return read(blocks(code)[0], job.type), []
        except (ValueError, InputError) as error:
            message = f"The reply cannot be read: {str(error).splitlines()[0]}."
            fault = Fault(FaultKind.SYNTAX_ERROR, 1, message, "Keep to the form of the example.")
            return read(blocks("")[0], job.type), [fault]

    def _mended(self, reading: Reading, source: Source, reply: Reply) -> tuple[Diagram, list[str]]:
        whole = diagram = align(repair.unify(reading), source)
        notes: list[str] = []

        def keep(smaller: Diagram, why: str) -> Diagram:
            notes.extend(f"Removed {name}: {why}." for name in _missing(diagram, smaller, whole))
            return smaller

        if reply.constraint == "schema":
            diagram = keep(
                repair.without(*without_foreign_wording(diagram, source)),
                "it has words that are not in the text",
            )
        if self.method.unsupported == "drop":
            items: list[Element | Relation] = [*diagram.elements, *diagram.relations]
            unsupported = [i.id for i in items if i.unsupported and i.kind is not RelationKind.FLOW]
            diagram = keep(repair.without(diagram, unsupported), "the text does not support it")
        diagram = keep(repair.tidy(diagram), "it is repeated, impossible or joined to nothing")
        return diagram, list(dict.fromkeys(notes))

    def _rejection(self, plantuml: str) -> Fault | None:
        try:
            picture(plantuml, self.renderer)
        except RejectedError as error:
            row = "".join(plantuml.split("\n")[error.line - 1 : error.line])[:120]
            message = f"PlantUML rejects line {error.line} ({row.strip()}): {error.label}"
            return Fault(FaultKind.SYNTAX_ERROR, error.line, message, "")
        return None

    def _strict_faults(
        self, job: Job, reply: Reply, plantuml: str, repairs: list[str]
    ) -> list[Fault]:
        faults = list(reply_faults(reply))
        if self.method.repair and reply.constraint and not reply.cut_short and faults:
            # The grammar ended the loop and the repeats are gone, so the diagram can stand.
            repairs.append("The model repeated itself, and may have left out the end of the text.")
            faults = []
        try:
            if self.method.repair and reply.constraint is None:
                own = check(plantuml_in(reply.text), self.renderer, job.type)
                faults += [fault for fault in own if fault.kind in _MISLEADING]
            return faults + check(plantuml, self.renderer, job.type)
        except InputError as error:
            return [*faults, Fault(FaultKind.SYNTAX_ERROR, 1, error.title, error.hint)]


def _missing(before: Diagram, after: Diagram, whole: Diagram) -> list[str]:
    kept = {relation.id for relation in after.relations}
    lost = [e for e in before.elements if e.id not in after.by_id and e.kind not in STRUCTURAL]
    return [f'the {element.kind} "{element.name}"' for element in lost] + [
        f'the {r.kind} from "{whole.by_id[r.source].name}" to "{whole.by_id[r.target].name}"'
        for r in before.relations
        if r.id not in kept and r.source in after.by_id and r.target in after.by_id
    ]
