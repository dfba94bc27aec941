"""Fetches and locates the programs and models that Reqloom runs."""

from reqloom.toolbox.cache import text_folder
from reqloom.toolbox.hub import hub_file, model_folder
from reqloom.toolbox.programs import PlantUmlTools, plantuml_tools, spacy_model

__all__ = [
    "PlantUmlTools",
    "hub_file",
    "model_folder",
    "plantuml_tools",
    "spacy_model",
    "text_folder",
]
