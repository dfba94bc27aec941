"""Decides which names of blocks and actors mean the same thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from reqloom.text.names import GENERIC_ENDINGS, Key, Synonyms

THE_SYSTEM: Key = ("system",)
_NEVER_SHORTENED_TO = frozenset({("user",), ("data",), THE_SYSTEM})


class ThingNames:
    """Resolves "the pump" to the Infusion Pump named earlier, unless it could be another."""

    def __init__(self, synonyms: Synonyms, names: Iterable[str], distinct: Collection[str]) -> None:
        """`names` come in reading order. Those in `distinct` are things in their own right."""
        self._synonyms = synonyms
        self._full: dict[Key, Key] = {}
        own = {synonyms.key(name) for name in distinct}
        longer: dict[Key, list[Key]] = defaultdict(list)
        for name in names:
            key = synonyms.key(name)
            if key in self._full:
                continue
            self._full[key] = key if key in own else self._earlier_name(key, longer[key])
            if self._full[key] == key:
                for short in _short_forms(key):
                    longer[short].append(key)

    def _earlier_name(self, key: Key, candidates: list[Key]) -> Key:
        if len(key) > 1 and key[-1] in GENERIC_ENDINGS and key[:-1] in self._full:
            return self._full[key[:-1]]  # "the HS application" is HS
        if key == THE_SYSTEM and candidates:
            return candidates[0]
        return candidates[0] if len(candidates) == 1 and key not in _NEVER_SHORTENED_TO else key

    def key(self, name: str) -> Key:
        key = self._synonyms.key(name)
        return self._full.get(key, key)


def _short_forms(key: Key) -> set[Key]:
    forms = {key[start:] for start in range(1, len(key))}
    if key[-1] in GENERIC_ENDINGS - {"unit"}:
        forms |= {key[start:-1] for start in range(len(key) - 1)}
    return forms
