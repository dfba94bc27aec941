"""PlantUML, as people and models write it, into our model."""

from reqloom.plantuml.parse.diagram import parse, read
from reqloom.plantuml.parse.sketch import Note, Reading, Sketch
from reqloom.plantuml.parse.source import Block, Line, blocks

__all__ = ["Block", "Line", "Note", "Reading", "Sketch", "blocks", "parse", "read"]
