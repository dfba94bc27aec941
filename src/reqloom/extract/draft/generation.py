"""The paper's loop: retrieve, generate, validate, and regenerate with the errors fed back."""

from collections.abc import Sequence
from dataclasses import replace

from reqloom.errors import ToolError
from reqloom.extract.draft.corpus import Retriever
from reqloom.extract.draft.grammar import grammar
from reqloom.extract.draft.judge import Judge
from reqloom.extract.draft.method import Job, Method, Outcome
from reqloom.extract.draft.schema import schema, to_json
from reqloom.llm import LanguageModel, Reply, Request
from reqloom.plantuml.parse import parse
from reqloom.plantuml.renderer import Renderer

MOST_ERRORS_FED_BACK = 4


def generate(
    jobs: Sequence[Job], model: LanguageModel, renderer: Renderer, method: Method | None = None
) -> list[Outcome]:
    """Draft every job, in one batch for each round of attempts."""
    method = method or Method()
    retriever, judge = Retriever(method.examples), Judge(method, renderer)
    outcomes = [Outcome(job, retriever.best(job.text, job.type)) for job in jobs]
    as_json = bool(jobs) and method.constrained and not model.takes_grammar
    for round in range(method.retries + 1):
        waiting = [i for i, outcome in enumerate(outcomes) if not (outcome.valid or outcome.error)]
        requests = [_request(outcomes[i], method, as_json) for i in waiting]
        doing = f"Drafting again ({round} of {method.retries})" if round else "Drafting"
        replies = model.complete_all(requests, doing)
        for i, request, reply in zip(waiting, requests, replies, strict=True):
            if isinstance(reply, ToolError):
                outcomes[i] = replace(outcomes[i], error=reply)
            else:
                attempt = judge.attempt(jobs[i], tuple(request.messages), reply)
                outcomes[i] = replace(outcomes[i], attempts=(*outcomes[i].attempts, attempt))
    return outcomes


def _request(outcome: Outcome, method: Method, as_json: bool) -> Request:
    job, example, template = outcome.job, outcome.example, method.template
    if as_json:
        template = replace(template, system=template.json_system)
        if example:
            example = replace(example, plantuml=to_json(parse(example.plantuml, job.type)))
    faults = outcome.last.faults[:MOST_ERRORS_FED_BACK] if outcome.last else ()
    errors = [f"{fault.message} {fault.hint}".strip() for fault in faults]
    return Request(
        template.messages(job.text, job.type, example, errors, worked=method.worked_example),
        # With one seed, an error that recurs would only fetch the same reply from the cache.
        replace(method.sampling, seed=method.sampling.seed + len(outcome.attempts)),
        grammar=grammar(job.text, job.type) if method.constrained and not as_json else None,
        schema=schema(job.text, job.type) if as_json else None,
        is_readable=_keeps_to_its_constraint,
    )


def _keeps_to_its_constraint(reply: Reply) -> bool:
    """A free reply is the judge's to find fault with. No retry mends a server that ignores us."""
    return {"grammar": "@startuml", "schema": "{", None: ""}[reply.constraint] in reply.text
