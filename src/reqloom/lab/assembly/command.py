"""`reqloom lab assembly`: fits the judges, and scores each document by those that never saw it."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from reqloom.assemble import assemble
from reqloom.assemble.judges import Judges
from reqloom.assemble.survey import Survey
from reqloom.errors import InputError
from reqloom.export.graph import graphs
from reqloom.extract import fast
from reqloom.files import read_text
from reqloom.lab.architecture import summary
from reqloom.lab.assembly.fitting import Case, fit
from reqloom.lab.assembly.keys import read_key
from reqloom.lab.metrics.architecture import Comparison
from reqloom.model import Extraction
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.text.terms import defined_terms


def fit_judges(
    keys: Sequence[Path], documents: Sequence[Path], output: Path, settings: Settings
) -> str:
    """Each key's document has its name, and lies beside it or in one of `documents`."""
    cases = {key: _case(key, documents, settings) for key in keys}
    fitted = fit(list(cases.values()))
    output.write_text(json.dumps(fitted.judges.weights, indent=1) + "\n", "utf-8", newline="\n")

    def scored(judges: Callable[[str], Judges]) -> str:
        whole = ((key, case) for key, case in cases.items() if case.key.is_complete)
        return summary({case.name: _compared(key, case, judges(case.name)) for key, case in whole})

    left_out, seen = scored(fitted.without.__getitem__), scored(lambda _: fitted.judges)
    return f"Each document left out:\n{left_out}\n\nFitted to all:\n{seen}"


def _case(key: Path, documents: Sequence[Path], settings: Settings) -> Case:
    name = key.stem.removesuffix(".gold")
    files = (path for folder in (key.parent, *documents) for path in sorted(folder.glob("*")))
    document = next((path for path in files if path.stem == name and path != key), None)
    if document is None:
        raise InputError(f"{key.name} has no document", hint="Name its folder with --documents.")
    specification = read_specification([document])
    readings = tuple(r.binding() for r in fast.extract(specification, settings).readings)
    return Case(name, read_key(key), Survey(specification, readings), defined_terms(specification))


def _compared(key: Path, case: Case, judges: Judges) -> Comparison:
    said = Extraction(readings=tuple(case.survey.readings))
    model = assemble(case.survey.specification, said, fast.ENGINE, case.terms, judges)
    return Comparison(json.loads(read_text(key)), graphs(model.without_suggestions()))
