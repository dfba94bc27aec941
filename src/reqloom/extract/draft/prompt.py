"""The prompt template, and the messages that it gives for drawing and for training."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.draft.corpus import Pair
from reqloom.files import read_text
from reqloom.llm import Message
from reqloom.model import DiagramType
from reqloom.settings import Settings

SHIPPED = Path(__file__).with_name("prompt.toml")
ADAPTER_TEMPLATE = "template.toml"
DIAGRAM_NAMES = {
    DiagramType.BDD: "block definition diagram",
    DiagramType.USE_CASE: "use case diagram",
    DiagramType.ACTIVITY: "activity diagram",
    DiagramType.SEQUENCE: "sequence diagram",
    DiagramType.STATE: "state machine diagram",
}


@dataclass(frozen=True)
class Template:
    """The parts of a prompt. `{diagram}` and `{rules}` may stand in any of them."""

    system: str
    """Where it is empty, there is no system message."""
    request: str
    """With `{text}`."""
    reference: str
    """With `{example}`: how the paper shows a retrieved diagram, after the request."""
    feedback: str
    """With `{errors}`."""
    json_system: str
    """In place of `system` where the reply is JSON."""
    rules: Mapping[str, str]
    """By diagram type."""

    def messages(
        self,
        text: str,
        type: DiagramType,
        example: Pair | None = None,
        errors: Sequence[str] = (),
        *,
        worked: bool = True,
    ) -> tuple[Message, ...]:
        """With `text` and `type` alone, this is the prompt to train on.

        A `worked` example is an earlier turn, with its description. Small models copy an example
        that is shown the paper's way, as a bare diagram at the end of the request.
        """
        turns = [Message("system", self._fill(self.system, type))] if self.system else []
        parts = [self._fill(self.request, type, text=text)]
        if example and worked:
            turns.append(Message("user", self._fill(self.request, type, text=example.text)))
            turns.append(Message("assistant", example.plantuml))
        elif example:
            parts.append(self._fill(self.reference, type, example=example.plantuml))
        if errors:
            listed = "\n".join(f"- {error}" for error in errors)
            parts.append(self._fill(self.feedback, type, errors=listed))
        return (*turns, Message("user", "\n\n".join(parts)))

    def _fill(self, part: str, type: DiagramType, **values: str) -> str:
        # Not str.format, because PlantUML in a template is full of braces.
        values |= {"diagram": DIAGRAM_NAMES[type], "rules": self.rules.get(type.value, "")}
        return re.sub(r"\{(\w+)\}", lambda field: values.get(field[1], field[0]), part).strip()


def template_for(settings: Settings, given: Path | None = None) -> Template:
    """The given template, else the one that the adapter was trained with, else the shipped one."""
    trained = settings.adapter / ADAPTER_TEMPLATE if settings.adapter else None
    return load_template(given or (trained if trained and trained.is_file() else None))


def load_template(path: Path | None = None) -> Template:
    """The shipped template, with the parts that the TOML file at `path` gives in their place."""
    parts = {"rules": {}, **tomllib.loads(read_text(SHIPPED))}
    if path is None:
        return Template(**parts)
    try:
        parts |= tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML", f"{error}.") from error
    names = [field.name for field in fields(Template)]
    for name, part in parts.items():
        texts = part.values() if name == "rules" and isinstance(part, dict) else [part]
        is_text = all(isinstance(text, str) for text in texts)
        if name not in names or not is_text or isinstance(part, dict) != (name == "rules"):
            hint = f"The parts are {', '.join(names)}. Each is text, and rules a table of texts."
            raise InputError(f"{path} has a part that cannot be used: {name}", hint=hint)
    for name, field in (
        ("request", "{text}"),
        ("reference", "{example}"),
        ("feedback", "{errors}"),
    ):
        if field not in parts[name]:
            raise InputError(f"the part {name} of {path} lacks {field}", hint="Add it.")
    return Template(**parts)
