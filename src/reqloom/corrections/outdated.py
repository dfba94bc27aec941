"""Refusing a correction that would hide what the document has come to say."""

from reqloom.corrections.anchors import detail, is_named
from reqloom.corrections.entries import Anchor, Change, Rename, as_text, overridden
from reqloom.corrections.quotes import occurrences
from reqloom.corrections.workbench import OutdatedError, Workbench, plain
from reqloom.model import Record


def reads_otherwise(item: Record, anchor: Anchor) -> bool:
    return bool(anchor.words or anchor.detail) and plain(detail(item)) != plain(anchor.detail)


def hide_nothing(
    correction: Rename | Change, anchor: Anchor, item: Record, bench: Workbench
) -> None:
    """Refuse to override what has been read anew from a requirement that has changed."""
    decision, wanted = bench.decision, overridden(correction)
    decision.reading = {n: _reading(item, n) for n in wanted if hasattr(item, n)}
    at_odds = {n: now for n, now in decision.reading.items() if plain(now) != plain(wanted[n])}
    if decision.seen is None:
        outdated = any(_anchor_denies(n, now, anchor, item, bench) for n, now in at_odds.items())
    else:
        then = decision.seen.reading
        reread = any(plain(now) != plain(then.get(n, now)) for n, now in at_odds.items())
        outdated = reread and not decision.covers(item)
    if outdated:
        now = "; ".join(f"{name} “{text}”" for name, text in decision.reading.items())
        raise OutdatedError(item, f"{', '.join(item.requirements)} now gives: {now}.")


def _reading(item: Record, name: str) -> str:
    held = getattr(item, name)
    return as_text(held) if isinstance(held, bool) else item.words(name)


def _anchor_denies(name: str, now: str, anchor: Anchor, item: Record, bench: Workbench) -> bool:
    """With no record of what was seen, the anchor may still show that `now` is new."""
    texts = (bench.passages.by_key[key].text for key in item.requirements)
    quote_stands = any(occurrences(anchor.words, text) for text in texts)
    if quote_stands and set(plain(now).split()) <= set(plain(anchor.words).split()):
        return False  # Another engine's reading of the same words.
    if name in ("name", "label"):
        return anchor.is_relation and bool(anchor.name) and not is_named(item, anchor.name, bench)
    return reads_otherwise(item, anchor)
