"""The findings of labelled sentences, and some sentences to build on."""

from dataclasses import replace

from reqloom.findings import find
from reqloom.text.terms import defined_terms
from tests.assemble.labelled import modelled


def model_of(*lines):
    model = modelled("\n".join(lines))
    return replace(model, terms=defined_terms(model.specification)).without_suggestions()


def found(kind, *lines):
    return of_kind(kind, model_of(*lines))


def of_kind(kind, model):
    return [finding for finding in find(model) if finding.kind == kind]


def keys(kind, *lines):
    return [finding.requirements for finding in found(kind, *lines)]


def marked(finding, *lines):
    by_key = model_of(*lines).specification.by_key
    return [by_key[mark.requirement].text[mark.start : mark.end] for mark in finding.marks]


def has(thing, measure, amount, comparator=""):
    return (
        f"The [T1 {thing} :: has2] shall have a [P2 {measure}] of {comparator} "
        f"[Q3 {amount} :: of1 prop2]."
    )


def does(verb, thing, when="", denied=False, rest=""):
    arcs = "not " * denied + "by2 obj4" + " if1" * bool(when)
    opening = f"[C1 {when}], the" if when else "The"
    return (
        f"{opening} [T2 unit] shall {'not ' * denied}[do3 {verb} :: {arcs}] the [T4 {thing}]{rest}."
    )


def goes(owner, source, target, event):
    return (
        f"[C1 When {event}], the [T2 {owner}] shall [go3 go :: of2 from4 to5 if1] "
        f"from [S4 {source}] to [S5 {target}]."
    )


def starts(owner, state):
    return f"The [T1 {owner} :: state2] is initially [S2 {state} :: initial]."
