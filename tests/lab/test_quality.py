from reqloom.lab.quality import on_shortest
from reqloom.settings import Settings
from tests.lab.test_validity import folder_of


def test_the_shortest_texts_are_scored_by_type_and_together(tmp_path):
    texts = {
        "bdd/0": "It is for development.",
        "bdd/1": "The winch consists of a drum.",
        "bdd/2": "The crane consists of a very long boom.",
    }
    results = on_shortest(folder_of(tmp_path, texts), "test", 1, Settings(engine="fast"))
    assert [(r.subject, r.texts, r.score.node) for r in results] == [("bdd", 1, 1), ("all", 1, 1)]
