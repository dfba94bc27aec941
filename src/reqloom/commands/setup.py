"""Fetch everything that a run needs ahead of time, for this machine or for one with no network."""

from pathlib import Path
from typing import TYPE_CHECKING

from reqloom import toolbox
from reqloom.llm.models import gguf_adapter, gguf_model
from reqloom.llm.native import build_native_server
from reqloom.settings import Settings, load_settings
from reqloom.store.destination import check_destination

if TYPE_CHECKING:
    from reqloom.airgap import Bundle


def setup(settings: Settings | None = None, *, native: bool = False) -> dict[str, Path]:
    """Install what is missing, and return where each thing is."""
    settings = settings or load_settings()
    places = {"spaCy model": toolbox.spacy_model(settings)}
    tools = toolbox.plantuml_tools(settings)
    places |= {"PlantUML": tools.jar, "Java": tools.java, "Graphviz": tools.dot or tools.jar}
    if embeds_a_model(settings):
        places[f"Model, {settings.engine}"] = gguf_model(settings)
        if settings.adapter:
            places["Adapter"] = gguf_adapter(settings.adapter, settings)
    if retriever := _retriever(settings):
        places["Retriever"] = retriever[0]
    if native:
        places["Native runtime"] = build_native_server(settings)
    return places


def bundle(
    file: Path,
    settings: Settings | None = None,
    *,
    platform: str | None = None,
    python: str | None = None,
) -> "Bundle":
    """Pack Reqloom, its tools and its models for a platform and Python version, by default ours."""
    from reqloom.airgap import check_request, write_bundle

    settings = settings or load_settings()
    target = check_request(file, settings, platform, python)
    check_destination(file)
    models = [settings] if embeds_a_model(settings) else []
    return write_bundle(file, settings, target, models, _retriever(settings))


def embeds_a_model(settings: Settings) -> bool:
    return settings.engine != "fast" and not settings.servers


def _retriever(settings: Settings) -> tuple[Path, ...]:
    if settings.engine != "draft":
        return ()
    from reqloom.extract.problem.retrieval import RANDOM, retriever_files

    return () if settings.problem_retriever.lower() == RANDOM else retriever_files(settings)
