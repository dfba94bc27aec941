from reqloom.commands.doctor import doctor
from reqloom.settings import Settings
from tests.llm.asking import chat_server
from tests.toolbox.web import serving


def test_it_names_what_is_missing_and_downloads_nothing(tmp_path):
    failed = {d.part: d.detail for d in doctor(Settings(cache=tmp_path)) if not d.works}
    assert list(failed) == ["spaCy model", "PlantUML"]
    assert all("reqloom setup" in detail for detail in failed.values())
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size]


def test_each_server_is_tried_by_itself(tmp_path):
    with serving(chat_server()) as good, serving(lambda _: (401, b"")) as bad:
        *_, first, second = doctor(Settings(cache=tmp_path, servers=[good.url, bad.url]))
    assert (first.works, first.detail) == (True, f"m on {good.url} (vllm) answers")
    assert (second.works, "REQLOOM_API_KEY" in second.detail) == (False, True)
