import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from reqloom import toolbox
from reqloom.errors import ToolError
from reqloom.plantuml.renderer import RejectedError, Renderer
from reqloom.settings import Settings
from tests.views.pictures import shown, texts

HELLO = "@startuml\nA -> B : hello\n@enduml\n"
ENDLESS = """@startuml
!function $spin($n)
!if $n < 1
!return 0
!endif
!return $spin($n - 1) + $spin($n - 1)
!endfunction
A -> B : $spin(60)
@enduml"""


def javas(parent):
    return [child for child in parent.children(recursive=True) if "java" in child.name()]


@pytest.mark.parametrize(
    "source",
    [
        "@startuml\nA -> B : hello\n@enduml",
        "  @startuml\r\n  A -> B : hello\r\n  @enduml\r\n",
        "\ufeff@startuml name\rA -> B : hello\r@enduml\rThat is all.",
        "@startuml\nA -> B : hello\nnewpage\nB -> A : again\n@enduml",
    ],
)
def test_text_that_would_hang_the_pipe_is_drawn(renderer, source):
    assert "hello" in texts(renderer.render(source))


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("Here it is:\n\n@startuml\nA -> B\nnot a statement at all\n@enduml", 5),
        ("\n@startuml\nA -> B\n", 2),
        (HELLO + HELLO, 4),
        ("@startuml\n@@@format png\nA -> B\n@enduml", 2),
        ("@startmindmap\n* a\n@endmindmap", 1),
        ("@startuml\n@enduml", 1),
        ("", 1),
    ],
)
def test_a_rejection_names_its_line_and_leaves_the_replies_in_step(renderer, source, line):
    with pytest.raises(RejectedError) as raised:
        renderer.render(source)
    assert raised.value.line == line
    assert "hello" in texts(renderer.render(HELLO))


def test_the_sandbox_hides_files_and_the_environment(renderer, tmp_path):
    secret = tmp_path / "secret.puml"
    secret.write_text("A -> B : classified", encoding="utf-8")
    with pytest.raises(RejectedError):
        renderer.render(f"@startuml\n!include {secret}\n@enduml")
    assert "<>" in shown(renderer.render('@startuml\nA -> B : <%getenv("PATH")>\n@enduml'))


def test_words_that_look_like_a_failure_are_only_words(renderer):
    for words in ("status=ERROR", "An error has occurred : x", "Cannot find Graphviz"):
        assert words in texts(renderer.render(f"@startuml\nstart\n:{words};\n@enduml"))


def test_a_wide_png_is_not_cropped(renderer):
    source = "@startuml\n" + "".join(f"P{n} -> P{n + 1} : {'wide ' * 12}\n" for n in range(50))
    png = renderer.render(source + "@enduml", "png")
    assert 4096 < struct.unpack(">I", png[16:20])[0] < 16384
    assert png.endswith(b"IEND\xaeB`\x82")


def test_threads_each_get_their_own_picture(renderer):
    def draw(number):
        return f"n{number}" in texts(renderer.render(HELLO.replace("hello", f"n{number}")))

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(draw, range(12)))


def test_it_recovers_from_a_crash_and_a_hang_and_leaves_no_java():
    me = psutil.Process()
    others = javas(me)
    with Renderer(Settings()) as renderer:
        renderer.render(HELLO)
        (java,) = set(javas(me)) - set(others)
        java.kill()
        assert "hello" in texts(renderer.render(HELLO))
        renderer.timeout = 0.5
        with pytest.raises(ToolError, match="did not finish"):
            renderer.render(ENDLESS)
        renderer.timeout = 120
        assert "hello" in texts(renderer.render(HELLO))
    assert javas(me) == others


def test_a_hung_java_ends_when_its_program_is_killed():
    program = f"""
import threading, time
from reqloom.plantuml.renderer import Renderer
from reqloom.settings import Settings
renderer = Renderer(Settings())
renderer.render({HELLO!r})
threading.Timer(0.5, lambda: print("hung", flush=True)).start()
renderer.render({ENDLESS!r})
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        (java,) = javas(psutil.Process(process.pid))
        process.kill()
    _, alive = psutil.wait_procs([java], timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_picture_of_a_missing_graphviz_is_an_error(monkeypatch, tmp_path):
    broken = tmp_path / "dot"
    broken.write_text("", encoding="utf-8")
    tools = replace(toolbox.plantuml_tools(Settings()), dot=broken)
    monkeypatch.setattr(toolbox, "plantuml_tools", lambda settings: tools)
    with Renderer(Settings()) as renderer, pytest.raises(ToolError, match="failed while drawing"):
        renderer.render("@startuml\nclass A\nA --> B\n@enduml")
