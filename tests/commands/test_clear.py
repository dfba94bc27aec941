import os

from tests.llm.asking import ask_all, chat_server, question
from tests.toolbox.web import serving


def test_it_deletes_cached_text_and_nothing_else(reqloom, tmp_path):
    (tmp_path / "mine.txt").touch()
    with serving(chat_server()) as site:
        ask_all([question("The launch code is secret.")], tmp_path, servers=[site.url])
    environment = os.environ | {"REQLOOM_TEXT_CACHE": str(tmp_path)}
    assert "Deleted 1 file " in reqloom("clear", env=environment).stdout
    assert [path.name for path in tmp_path.rglob("*")] == ["mine.txt"]
    assert reqloom("clear", env=environment).returncode == 0
