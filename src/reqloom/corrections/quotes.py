"""Finding a requirement, and words in it, after the document has been edited."""

import re
from functools import cached_property

from rapidfuzz import fuzz, process

from reqloom.corrections.entries import Quote
from reqloom.model import Evidence, Requirement, Specification

ENGINE = "review"
REWORDED = 80
"""How alike, in per cent, two texts must be to count as one requirement reworded."""


def quote_of(passage: Requirement, start: int = 0, end: int = 0) -> Quote:
    words = passage.text[start:end].strip()
    earlier = sum(found.end() <= start for found in occurrences(words, passage.text))
    nth = earlier + 1 if earlier else 0
    return Quote(requirement=passage.key, words=words, nth=nth, text=passage.text)


def occurrences(words: str, text: str) -> list[re.Match[str]]:
    """As whole words if it occurs so, whatever the case and spacing."""
    if not words.strip():
        return []
    pattern = r"\s+".join(map(re.escape, words.split()))
    whole = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))
    return whole or list(re.finditer(pattern, text, re.IGNORECASE))


class Passages:
    def __init__(self, specification: Specification) -> None:
        self.by_key = specification.by_key
        self._all = specification.citable

    @cached_property
    def _by_text(self) -> dict[str, Requirement]:
        return {passage.text: passage for passage in reversed(self._all)}

    @cached_property
    def _folded(self) -> list[str]:
        return [passage.text.casefold() for passage in self._all]

    def find(self, quote: Quote) -> Requirement | None:
        """Unchanged text outranks the ID, since automatic numbers shift when requirements move."""
        keyed = self.by_key.get(quote.requirement)
        if not quote.text:
            return keyed if quote.requirement else self.holding(quote.words)
        if keyed and keyed.text == quote.text:
            return keyed
        if quote.text in self._by_text:
            return self._by_text[quote.text]
        if keyed and keyed.id and fuzz.ratio(keyed.text, quote.text) >= REWORDED:
            return keyed
        best = process.extractOne(
            quote.text.casefold(), self._folded, scorer=fuzz.token_sort_ratio, score_cutoff=REWORDED
        )
        own_id = keyed if keyed and keyed.id else None
        if own_id and (not best or occurrences(quote.words, own_id.text)):
            return own_id
        # A requirement with an ID of its own and other words is a look-alike, not a rewording.
        if best and (not self._all[best[2]].id or not own_id) and not self._was_removed(quote):
            return self._all[best[2]]
        return own_id or (None if self._was_removed(quote) else self.holding(quote.words))

    def _was_removed(self, quote: Quote) -> bool:
        """The document names its requirements, and no longer has this one."""
        numbered = re.fullmatch(r"[RC]\d+|[\d.]+", quote.requirement)
        return not numbered and quote.requirement not in self.by_key

    def quoting(self, words: str, key: str) -> Requirement | None:
        """That passage if it still has the words, or else the one to which they have moved."""
        keyed = self.by_key.get(key)
        return keyed if keyed and occurrences(words, keyed.text) else self.holding(words)

    def holding(self, words: str) -> Requirement | None:
        """The one passage with these words, if there is only one."""
        holders = self.mentioning(words)
        return holders[0] if words and len(holders) == 1 else None

    def mentioning(self, words: str) -> list[Requirement]:
        wanted = words.casefold()
        return [p for p, text in zip(self._all, self._folded, strict=True) if wanted in text]

    def evidence(self, quote: Quote) -> Evidence | None:
        """The quoted words, or the nearest to them in a reworded requirement."""
        passage = self.find(quote)
        if passage is None:
            return None
        if not quote.words:
            return Evidence(passage.key, 0, len(passage.text), ENGINE, 1.0)
        if found := occurrences(quote.words, passage.text):
            match = found[min(max(quote.nth, 1), len(found)) - 1]
            return Evidence(passage.key, *match.span(), ENGINE, 1.0)
        near = fuzz.partial_ratio_alignment(quote.words, passage.text, score_cutoff=REWORDED)
        return Evidence(passage.key, near.dest_start, near.dest_end, ENGINE, 1.0) if near else None

    def words(self, evidence: Evidence) -> str:
        return self.by_key[evidence.requirement].text[evidence.start : evidence.end]
