"""Takes from a description what says nothing of the system: tags, requests and courtesies."""

import re

from reqloom.lab.corpus.vocabulary import noise

# Just before a sentence, so that the pieces still join to the text.
_SENTENCE_START = re.compile(r"(?<=[.!?] )(?=[A-Z])|(?<=\n)")


def strip_noise(text: str) -> tuple[str, list[str]]:
    """The description, and each piece that was removed from it."""
    text, removed = "\n".join(text.replace("\N{NO-BREAK SPACE}", " ").strip().splitlines()), []
    while tag := noise("tag").match(text):
        removed.append(tag[0].strip())
        text = text[tag.end() :].lstrip()
    kept = []
    for sentence in _SENTENCE_START.split(text):
        if cut := _noise_length(sentence):
            removed.append(sentence[:cut].strip())
            rest = sentence[cut:]
            sentence = rest[:1].upper() + rest[1:]
        kept.append(sentence)
    return "".join(kept).strip(), removed


def _noise_length(sentence: str) -> int:
    """In "Draw a state diagram for a pump that idles.", the pump and what follows it stay."""
    start = len(sentence) - len(sentence.lstrip())
    found = noise("request").match(sentence, start) or noise("courtesy").match(sentence, start)
    if not found:
        return 0
    return (noise("pointer").match(sentence, found.end()) or found).end()
