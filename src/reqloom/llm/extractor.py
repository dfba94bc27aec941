"""The fine-tuned fact extractor that `hybrid` uses unless the user names a model of their own."""

from pathlib import Path

from reqloom.settings import Settings

BASE = "tiny"
ADAPTER = Path(__file__).parents[1] / "data" / "extractor" / "facts.gguf"


def extractor_settings(settings: Settings) -> Settings:
    """The settings with which `hybrid` asks its language model."""
    names_another = "model" in settings.model_fields_set and settings.model.casefold() != BASE
    if names_another or settings.servers or settings.adapter:
        return settings
    return settings.model_copy(update={"model": BASE, "adapter": ADAPTER})
