"""Models a few sentences with the rules alone, and lists the result in forms easy to assert."""

from reqloom.extract.language import analyse
from reqloom.extract.language.clauses import clauses_of
from reqloom.extract.rules import facts_of
from reqloom.extract.rules.discourse import Discourse

from reqloom import toolbox
from reqloom.assemble import assemble
from reqloom.model import DiagramType, Extraction, Place, Requirement, Specification
from reqloom.readers import read_description
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms


def discourse_of(text, wanted=None, is_document=False):
    """Unless it is a document or describes a `wanted` view, its lines are requirements R1, R2, …"""
    if wanted or is_document:
        specification = read_description(text)
    else:
        lines = [line.strip() for line in text.strip().splitlines()]
        passages = (
            Requirement(f"R{n}", f"R{n}", line, Place("test")) for n, line in enumerate(lines, 1)
        )
        specification = Specification("Test", tuple(passages))
    terms = defined_terms(specification)
    sentences = analyse(specification.passages, toolbox.spacy_model(Settings()), terms)
    return Discourse(specification, sentences, terms, wanted and DiagramType(wanted))


def model_of(text, wanted=None, is_document=False):
    discourse = discourse_of(text, wanted, is_document)
    clauses = tuple(c for sentence in discourse.requirements for c in clauses_of(sentence))
    extraction = Extraction(tuple(facts_of(discourse)), clauses, tuple(discourse.terms))
    return assemble(discourse.specification, extraction, "fast")


def names(model, kind):
    return [element.name for element in model.of_kind(kind)]


def edges(model, kind, field=None):
    """(source, target) by name, with one more field of the relation if it is named."""
    return [
        (
            model.by_id[r.source].name,
            model.by_id[r.target].name,
            *([r.words(field) if field != "negated" else r.negated] if field else []),
        )
        for r in model.relations
        if r.kind == kind
    ]
