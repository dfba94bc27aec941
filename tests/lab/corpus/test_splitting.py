from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqloom.errors import InputError
from reqloom.extract.draft.corpus import jaccard, load_pairs, word_set
from reqloom.lab.corpus.duplicates import similar
from reqloom.lab.corpus.splitting import even_sample, split_at_random, split_by_domain


@given(
    st.lists(st.sets(st.sampled_from("abcdefghij")).map(sorted).map(" ".join), max_size=12),
    st.sampled_from([0.3, 0.6, 0.9, 1.0]),
)
def test_the_index_finds_what_comparing_everything_finds(texts, threshold):
    expected = [
        (i, j)
        for i, j in combinations(range(len(texts)), 2)
        if jaccard(word_set(texts[i]), word_set(texts[j])) >= threshold
    ]

    assert sorted(similar(texts, threshold)) == expected


def test_the_split_is_85_to_15_in_every_type_and_depends_only_on_the_seed():
    pairs = load_pairs()

    split = split_at_random(pairs)

    assert len(split.test) == round(0.15 * len(pairs))
    assert Counter(split.train + split.test) == Counter(pairs)
    for type, count in Counter(pair.type for pair in pairs).items():
        assert sum(pair.type is type for pair in split.test) == pytest.approx(0.15 * count, abs=2)
    assert split == split_at_random(pairs, seed=2026520) != split_at_random(pairs, seed=1)


def test_a_rewording_stays_on_the_side_of_its_original():
    pairs = load_pairs()[:100]
    reworded = [replace(p, text=f"{p.text} Nothing more.", domain="copies") for p in pairs]

    for split in (
        split_at_random([*pairs, *reworded]),
        split_by_domain([*pairs, *reworded], ["aerospace"]),
    ):
        assert set(Counter(pair.id for pair in split.test).values()) == {2}


def test_whole_domains_are_held_out():
    split = split_by_domain(load_pairs(), ["Medical Devices", "railway"])

    assert {pair.domain for pair in split.test} == {"medical_devices", "railway"}
    assert not {pair.domain for pair in split.train} & {"medical_devices", "railway"}


def test_an_impossible_split_is_refused():
    with pytest.raises(InputError, match=r"no domain trains(.|\n)*railway"):
        split_by_domain(load_pairs(), ["trains"])
    with pytest.raises(InputError, match="none is left for training"):
        split_by_domain(load_pairs()[:5], ["aerospace"])


def test_a_sample_of_twenty_has_every_type():
    sample = even_sample(split_at_random(load_pairs()).test, 20)

    assert (len(set(sample)), len({pair.type for pair in sample})) == (20, 5)
