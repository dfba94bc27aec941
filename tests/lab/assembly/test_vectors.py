import numpy as np

from reqloom.lab.assembly.vectors import compact


def test_a_compact_table_keeps_each_words_nearest_neighbour():
    chance = np.random.default_rng(0)
    words = chance.normal(size=(100, 96))
    vectors = np.vstack([words, words + chance.normal(scale=0.2, size=words.shape)])
    table = compact(vectors, vectors).astype(float)
    assert list((table[:100] @ table[100:].T).argmax(axis=1)) == list(range(100))
