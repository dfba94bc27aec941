"""`reqloom lab assembly`: fits the judges, and scores each document by those that never saw it."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from reqloom.assemble import assemble
from reqloom.assemble.judges import Judges, Question
from reqloom.assemble.survey import Survey
from reqloom.errors import InputError
from reqloom.export.graph import graphs
from reqloom.extract import fast
from reqloom.files import write_atomically
from reqloom.lab.architecture import summary
from reqloom.lab.assembly.fitting import Case, fit
from reqloom.lab.extra import require_lab
from reqloom.lab.metrics.architecture import Comparison
from reqloom.lab.metrics.keys import read_key
from reqloom.model import Extraction
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms


def fit_judges(
    keys: Sequence[Path], documents: Sequence[Path], output: Path, settings: Settings
) -> str:
    """Each key's document has its name, and lies beside it or in one of `documents`."""
    require_lab("lightgbm")
    cases = [_case(key, documents, settings) for key in keys]
    fitted = fit(cases)
    save(fitted.judges, Question, output)
    whole = ((case, judges) for case, judges in fitted.unseen(cases) if case.key.is_complete)
    scores = summary({case.name: compared(case, judges) for case, judges in whole})
    return f"Each document by the judges that were fitted without it:\n{scores}"


def save(judges: Judges, questions: Iterable[Question], folder: Path) -> None:
    for question in questions:
        judge = judges.by_question[question]
        weights = json.dumps(judge.weights, indent=1)
        trees = ",\n".join(map(json.dumps, judge.trees))
        text = f'{{"weights": {weights},\n"trees": [\n{trees}]}}\n'
        write_atomically(folder / f"{question}.json", text)


def _case(key: Path, documents: Sequence[Path], settings: Settings) -> Case:
    name = key.stem.removesuffix(".gold")
    files = (path for folder in (key.parent, *documents) for path in sorted(folder.glob("*")))
    document = next((path for path in files if path.stem == name and path != key), None)
    if document is None:
        raise InputError(f"{key.name} has no document", hint="Name its folder with --documents.")
    specification = read_specification([document])
    readings = tuple(r.binding() for r in fast.extract(specification, settings).readings)
    return Case(name, read_key(key), Survey(specification, readings), defined_terms(specification))


def compared(case: Case, judges: Judges) -> Comparison:
    said = Extraction(readings=tuple(case.survey.readings))
    model = assemble(case.survey.specification, said, fast.ENGINE, case.terms, judges)
    return Comparison(case.key, graphs(model.without_suggestions()))
