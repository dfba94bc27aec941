from pathlib import Path

import pytest

from reqloom.errors import InputError
from reqloom.lab.frames.sheets import read_labels, read_written
from reqloom.lab.frames.sources import HELD_OUT, Sources
from reqloom.lab.frames.store import Store


def label(store, text, label_set="first"):
    labels, faults = read_labels(text, store.sentences("mixed"))
    assert not faults
    store.save("mixed", label_set, labels)
    return list(labels.values())


def test_labels_come_back_with_their_text_which_is_not_stored(store):
    labels = label(store, "1 T1 winch|do2 stop :: not by1")
    [example] = store.training()
    assert [example.label] == labels
    assert example.passage.heading == "Lifting"
    assert not any("drum" in path.read_text() for path in store.folder.rglob("*.jsonl"))


def test_training_has_no_held_out_sentence_scrap_or_second_opinion(store):
    label(store, "1 ?\n2 T1 pump\n3 T1 lamp")
    label(store, "1 T1 winch", "second")
    assert [example.number for example in store.training()] == [2]
    assert [example.number for example in store.held_out()] == [3]


def test_written_sentences_are_marked_and_kept_once(store):
    written, _ = read_written("# Fans\nThe [T1 fan] shall [do2 spin :: by1].")
    assert [store.save_written("fans", written) for _ in range(2)] == [1, 1]
    [example] = store.training()
    assert example.written
    assert [(example.passage, example.label)] == written


def test_a_changed_source_is_refused(store, data):
    path = data / "pool/winch.md"
    path.write_text(path.read_text().replace("drum", "reel"))
    with pytest.raises(InputError, match="sentence 1 of mixed is not the one that was frozen"):
        Store(store.folder, Sources(data)).sentences("mixed")


def test_labels_of_a_reordered_batch_are_refused(store):
    label(store, "1 T1 winch")
    path = store.folder / "sentences/mixed.jsonl"
    path.write_text("\n".join(reversed(path.read_text().splitlines())))
    with pytest.raises(InputError, match="is for another sentence"):
        store.training()


def test_a_frozen_batch_is_never_replaced(store):
    with pytest.raises(InputError, match="already frozen"):
        store.freeze("mixed", [])


def test_the_committed_batches_match_their_sources_and_keep_test_texts_apart(shared):
    store = Store(Path(__file__).parents[3] / "labels/frames", Sources(shared / "data"))
    tests = {record for ids in store.sources.records("test").values() for record in ids}
    assert store.batches()
    for batch in store.batches():
        documents = {sentence.document for sentence in store.sentences(batch)}
        assert not documents & tests
        assert documents <= HELD_OUT if batch.startswith("heldout") else not documents & HELD_OUT
