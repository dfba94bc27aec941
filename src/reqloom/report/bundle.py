"""Joins a script or a style sheet with all that it imports, so that a page is one file.

Users then need no build step and no Node.js. The price is that the joined modules share one scope:
their top-level names must differ, and an import cannot rename.
"""

import re
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
_IMPORT = re.compile(r'^(?:import \{[\w\s,]*\} from|@?import) "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundle(entry: Path) -> str:
    """Each file once and after those that it imports, which is the order that a browser takes."""
    seen: set[Path] = set()

    def joined(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        source = path.read_text(encoding="utf-8")
        imported = [joined((path.parent / name).resolve()) for name in _IMPORT.findall(source)]
        return "".join((*imported, _EXPORT.sub("", _IMPORT.sub("", source))))

    return joined(entry.resolve())
