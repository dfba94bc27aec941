"""Try each part that a run needs, downloading nothing, and say how to mend what fails."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from reqloom import toolbox
from reqloom.commands.setup import embeds_a_model
from reqloom.errors import ReqloomError, ToolError
from reqloom.extract.encoder.reader import SHIPPED, Reader
from reqloom.extract.encoder.scheme import Passage
from reqloom.files import unwritable
from reqloom.llm import LanguageModel, Message, Request, Sampling
from reqloom.llm.native import native_server
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import Settings, load_settings, settings_files
from reqloom.toolbox.cache import NotInstalledError


@dataclass(frozen=True)
class Diagnosis:
    part: str
    works: bool
    detail: str


def doctor(settings: Settings | None = None) -> list[Diagnosis]:
    settings = (settings or load_settings()).model_copy(update={"offline": True})
    return [_diagnose(part, trial) for part, trial in _trials(settings)]


def _trials(settings: Settings) -> Iterator[tuple[str, Callable[[], str]]]:
    yield "Settings", lambda: ", ".join(map(str, settings_files())) or "no reqloom.toml"
    yield "Cache", partial(_cache, settings)
    yield "Reader", partial(_reader, settings)
    yield "spaCy model", partial(_parser, settings)
    yield "PlantUML", partial(_plantuml, settings)
    if settings.engine == "fast":
        return
    if embeds_a_model(settings):
        yield f"Model, {settings.engine}", partial(_language_model, settings)
    for server in settings.servers:
        yield "Server", partial(_language_model, settings.model_copy(update={"servers": (server,)}))


def _diagnose(part: str, trial: Callable[[], str]) -> Diagnosis:
    try:
        return Diagnosis(part, True, trial())
    except NotInstalledError:
        return Diagnosis(part, False, "not fetched yet: run `reqloom setup`")
    except ReqloomError as error:
        return Diagnosis(part, False, str(error))


def _cache(settings: Settings) -> str:
    try:
        tempfile.TemporaryFile(dir=toolbox.text_folder(settings, "replies")).close()
        settings.cache.mkdir(parents=True, exist_ok=True)
        return f"{settings.cache}, {shutil.disk_usage(settings.cache).free / 1e9:.1f} GB free"
    except OSError as error:
        raise unwritable(settings.text_cache or settings.cache, error) from error


def _reader(settings: Settings) -> str:
    folder = settings.reader or SHIPPED
    Reader(folder).read(Passage("The pump shall stop."))
    return f"reads, with {folder}"


def _parser(settings: Settings) -> str:
    folder = toolbox.spacy_model(settings)
    try:
        import spacy

        language = spacy.load(folder)
        language("The pump shall stop.")
    except Exception as error:  # a damaged model can fail in any of spaCy's libraries
        hint = f"Delete {folder.parents[2]}, and run `reqloom setup`."
        raise ToolError("spaCy cannot load its model", str(error), hint) from error
    return f"en_core_web_md {language.meta['version']}, spaCy {spacy.__version__}"


def _plantuml(settings: Settings) -> str:
    jar = toolbox.plantuml_tools(settings).jar
    with Renderer(settings) as renderer:
        renderer.render("@startuml\nclass Pump\nPump *-- Motor\n@enduml\n")
    return f"draws, with {jar}"


def _language_model(settings: Settings) -> str:
    # A server's model may think first, so it gets the room that a run would give it.
    room = Sampling(max_tokens=200 if settings.servers else 4)
    request = Request([Message("user", "Name a part of a pump.")], room)
    # A cache of its own, so that the model really answers.
    with (
        tempfile.TemporaryDirectory() as empty,
        LanguageModel(settings.model_copy(update={"text_cache": Path(empty)})) as model,
    ):
        model.complete(request)
        return f"{model.describe()} answers" + ("" if settings.servers else _runtime(settings))


def _runtime(settings: Settings) -> str:
    import xllamacpp

    devices = [d["description"] for d in xllamacpp.get_device_info() if "GPU" in d["type"].name]
    if devices and settings.gpu:
        return f", on {', '.join(devices)}"
    if native_server(settings):
        return ", on the processor, with the native runtime"
    advice = "" if sys.platform == "darwin" else "; `reqloom setup --native` may make it faster"
    return f", on the processor{advice}"
