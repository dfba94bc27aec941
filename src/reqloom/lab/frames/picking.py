"""Chooses the sentences to label, and deals them into batches."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import zip_longest

from reqloom.extract.encoder.scheme import Passage
from reqloom.lab.frames.sources import HELD_OUT, Address, Sources
from reqloom.lab.frames.splitting import split

BATCH, _BATCHES = 150, 60
_TWICE, _TWICE_BATCHES, _TWICE_FROM_PAIRS = 100, 4, 24
_HELD_OUT_BATCHES, _HELD_OUT_CAP = 4, 240
_PAIR_SET_CAP = 400
_CAP = 180
_SYSTEMS = ("tcs", "nasa_x38", "eirene_sys_15", "pnnl", "ctc_network", "clarus_high", "nde", "esa")
_ABOUT_SOURCE_CODE = ("watcom", "watcom_gui")
_CAPS = dict.fromkeys(_SYSTEMS, 800) | dict.fromkeys(_ABOUT_SOURCE_CODE, 40)

# Each stratum's share of the picks, and words that hint at its frames. What one cannot fill goes
# to the next. The first is picked blind, so that "nothing here" is learnt too.
_STRATA = (
    (0.25, r""),
    (0.12, r"\b(modes?|states?|transitions?|standby|idle|power(ed)?.(up|on|off|down)|status to)\b"),
    (0.12, r"\d ?(%|(m?s|sec|min|hour|day|[kmg]?hz|[kmg]b|k?m|db|deg|bit|byte|milli|char)\w*\b)"),
    (0.04, r"\b(at least|at most|(more|less|greater) than|maximum|minimum|up to|exceed)\b"),
    (0.12, r"\b(consists?|compos|compris|part of|equipped|subsystem|component|contains?|module)"),
    (0.17, r"\b(sen[dt]|receiv|transmi|forward|notif|deliver|transfer|signal|command|interfac)"),
    (0.05, r"\b(shall not|must not|unless|except|either|never|prevent|until|otherwise)\b"),
    (0.04, r"(?-i:\([A-Z]{2,6}\))|\b(types? of|kinds? of|known as|referred to)\b"),
    (0.05, r": "),
    (0.04, r"\b(shall|must)\b"),
)
_JUNK = re.compile(r"\.{4}|(\. ){3}|_{3}|-{4}|https?:|www\.|[{}\ufffd\ue000-\uf8ff•]|\bPage \d|©")


class _Texts:
    """Tells whether a text is nearly one of those added, by their shared runs of three words."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        runs = _runs(text)
        for run in runs:
            self._holders[run].append(len(self._sizes))
        self._sizes.append(len(runs))

    def repeats(self, text: str) -> bool:
        size, shared = self._shared(text)
        return any(count >= 0.7 * max(size, other) for other, count in shared)

    def overlaps(self, text: str) -> bool:
        """Wider than `repeats`: either text may be a piece of the other."""
        size, shared = self._shared(text)
        return any(
            n >= 0.6 * min(max(size, other), max(5, min(size, other))) for other, n in shared
        )

    def _shared(self, text: str) -> tuple[int, list[tuple[int, int]]]:
        runs = _runs(text)
        counts = Counter(index for run in runs for index in self._holders.get(run, ()))
        return len(runs), [(self._sizes[index], count) for index, count in counts.items()]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", text.lower())
    return {tuple(words[index : index + 3]) for index in range(max(1, len(words) - 2))}


class Picker:
    """Gives no sentence twice, and none that a test set holds. `taken` were picked earlier."""

    def __init__(self, sources: Sources, taken: Iterable[Passage] = (), seed: int = 0) -> None:
        self._sources = sources
        self._random = random.Random(seed)
        self._taken = _Texts(passage.sentence for passage in taken)
        tests = [record for ids in sources.records("test").values() for record in ids]
        self._banned = _Texts(sources.cpsbench())
        self._ban(tests)

    def candidates(self) -> Iterator[Address]:
        """Every sentence of the pool that may still be picked for training."""
        self._ban(HELD_OUT & set(self._sources.pool()))
        documents = [name for name in self._sources.pool() if name not in HELD_OUT]
        return filter(self._free, self._usable(documents))

    def distinct_candidates(self, without: Container[str]) -> list[Address]:
        """One of each set of near repeats, and none of those documents or about source code."""
        wanted = (a for a in self.candidates() if a.document not in without)
        return [a for a in wanted if _cap(a.document) >= _CAP and self._take(a)]

    def batches(self) -> dict[str, list[Address]]:
        """The first list. Every training batch is a like sample of the whole."""
        held_out = self._usable(sorted(HELD_OUT & set(self._sources.pool())))
        tests = self._stratified(list(held_out), BATCH * _HELD_OUT_BATCHES)
        texts = self._whole_texts()
        short = [text for text in texts if len(text) <= _TWICE_FROM_PAIRS // 2]
        twice = _deal(short, _TWICE_BATCHES, _TWICE_FROM_PAIRS)
        used = {address.document for batch in twice for address in batch}
        texts = [text for text in texts if text[0].document not in used]
        train = _deal(texts, _BATCHES, sum(map(len, texts)) / _BATCHES)
        sizes = {f"twice-{n}": (batch, _TWICE) for n, batch in enumerate(twice, 1)}
        sizes |= {f"train-{n:02}": (batch, BATCH) for n, batch in enumerate(train, 1)}
        wanted = sum(size - len(batch) for batch, size in sizes.values())
        picks = self._stratified(list(self.candidates()), wanted)
        sizes |= {f"heldout-{n + 1}": ([], BATCH) for n in range(_HELD_OUT_BATCHES)}
        filled = {
            name: _fill(batch, size, tests if name.startswith("heldout") else picks)
            for name, (batch, size) in sizes.items()
        }
        return {name: batch for name, batch in filled.items() if batch}

    def _split(self, document: str) -> Iterator[Address]:
        return split(document, self._sources.text(document), wrapped=document.startswith("pool/"))

    def _ban(self, documents: Iterable[str]) -> None:
        for document in sorted(documents):
            for address in self._split(document):
                self._banned.add(self._sources.passage(address).sentence)

    def _usable(self, documents: Iterable[str]) -> Iterator[Address]:
        addresses = (address for document in documents for address in self._split(document))
        return (address for address in addresses if _is_prose(self._sources.passage(address)))

    def _free(self, address: Address) -> bool:
        passage = self._sources.passage(address)
        if self._taken.repeats(passage.sentence):
            return False
        # The context is trained on too. A held-out sentence is not, so it can leak nothing.
        context = [text for text in (passage.lead, passage.before) if len(text.split()) > 4]
        tested = map(self._banned.overlaps, (passage.sentence, *context))
        return address.document in HELD_OUT or not any(tested)

    def _take(self, address: Address) -> bool:
        free = self._free(address)
        if free:
            self._taken.add(self._sources.passage(address).sentence)
        return free

    def _stratified(self, addresses: list[Address], wanted: int) -> list[Address]:
        picks: list[Address] = []
        room = {address.document: _cap(address.document) for address in addresses}
        passages = {address: self._sources.passage(address) for address in addresses}
        # A random order in which the systems documents tend to come first.
        addresses.sort(key=lambda address: self._random.random() / _cap(address.document) ** 0.5)
        due = 0.0
        for share, hint in (*_STRATA, (1.0, "")):
            due = min(wanted, due + share * wanted)
            hinted = re.compile(hint, re.IGNORECASE).search
            for address in addresses:
                passage = passages.get(address)
                if len(picks) >= due:
                    break
                if (
                    passage
                    and room[address.document]
                    and hinted(f"{passage.lead} {passage.sentence}")
                ):
                    del passages[address]
                    if self._take(address):
                        picks.append(address)
                        room[address.document] -= 1
        self._random.shuffle(picks)
        return picks

    def _whole_texts(self) -> list[list[Address]]:
        """The `dev` records, taking turns between the sets."""
        sets = [self._texts_of(ids) for ids in self._sources.records("dev").values()]
        return [text for turn in zip_longest(*sets) for text in turn if text]

    def _texts_of(self, ids: Sequence[str]) -> list[list[Address]]:
        texts: list[list[Address]] = []
        for record in self._random.sample(ids, len(ids)):
            sentences = {a: self._sources.passage(a).sentence for a in self._split(record)}
            tested = sum(map(self._banned.overlaps, sentences.values()))
            if tested <= len(sentences) / 4 and sum(map(len, texts)) < _PAIR_SET_CAP:
                texts.append([address for address in sentences if self._take(address)])
        return texts


def _cap(document: str) -> int:
    if document in HELD_OUT:
        return _HELD_OUT_CAP
    return _CAPS.get(document.removeprefix("pool/"), _CAP)


def _is_prose(passage: Passage) -> bool:
    text, words = passage.sentence, passage.sentence.split()
    if _JUNK.search(text) or len(words) > 60 or len(passage.lead + passage.before) > 700:
        return False
    if sum(map(str.isalpha, text)) <= 0.65 * len(text) or text.count("(") != text.count(")"):
        return False
    if len(passage.lead.split()) > 3:
        return True
    whole = text[0].isupper() and re.search(r"[.:][\"”)]?$", text)
    return bool(whole) and len(words) > 4 and sum(map(str.islower, words)) >= len(words) / 4


def _deal(texts: Sequence[list[Address]], batches: int, each: float) -> list[list[Address]]:
    """Whole texts, in turn, until each batch has about `each` sentences."""
    dealt: list[list[Address]] = [[] for _ in range(batches)]
    count = 0
    for text in texts:
        if count >= each * batches:
            break
        dealt[int(count / each)] += text
        count += len(text)
    return dealt


def in_reading_order(addresses: Iterable[Address]) -> list[Address]:
    return sorted(addresses, key=lambda address: (address.document, address.sentence))


def _fill(batch: list[Address], size: int, picks: list[Address]) -> list[Address]:
    more = [picks.pop() for _ in range(min(len(picks), size - len(batch)))]
    return in_reading_order(more) + batch
