import random

from reqloom.extract.encoder.scheme import Example
from reqloom.extract.hybrid.prompt import shots
from reqloom.extract.notation import parse_written
from reqloom.lab.reader.lessons import batches, lesson_of
from reqloom.lab.reader.renaming import Renamer
from tests.extract.encoder.vocabulary import encode


def example(line):
    return Example("batch", 1, "document", *parse_written(line))


def renamed(line):
    others = [example("The [T1 main sea-water strainer] is large.")]
    return Renamer(others, chance=1).rename(example(line), random.Random(0))


def test_a_span_in_context_that_is_not_seen_is_left_out_with_its_arcs():
    passage, label = parse_written("The [T1 pump :: part2] is old. >> A [T2 seal] is fitted.")
    lesson = lesson_of(encode(passage), label)
    assert (len(lesson.spans), (lesson.arcs == 1).sum()) == (1, 0)


def test_batches_hold_each_lesson_once_within_their_size():
    lessons = [lesson_of(encode(passage), label) for passage, label in shots()]
    made = batches(lessons, 64, random.Random(0))
    assert sorted(id(lesson) for batch in made for lesson in batch) == sorted(map(id, lessons))
    assert all(len(batch) * len(batch[-1].tokens.ids) <= 64 for batch in made)


def test_every_mention_gets_the_new_name_and_the_other_spans_follow():
    new = renamed("[C1 If the [T2 fan] jams], [do3 stop :: obj4 if1] the [T4 fan].")
    name = "main sea-water strainer"
    words = [span.words(new.passage) for span in new.label.spans]
    assert words == [f"If the {name} jams", name, "stop", name]


def test_an_abbreviation_and_its_long_form_keep_their_words():
    line = "The [T1 Fan Unit] ([T2 FU :: same1]) is small."
    assert renamed(line) == example(line)
