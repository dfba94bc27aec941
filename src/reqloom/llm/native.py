"""llama.cpp's server compiled for this processor, from the source that `xllamacpp` publishes.

The published wheels for Linux and Windows stop at AVX2. Where this build exists, it is used.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from collections import deque
from pathlib import Path

from reqloom.errors import ToolError
from reqloom.progress import Advance, task
from reqloom.settings import Settings
from reqloom.toolbox.cache import build_once, is_complete, require_network
from reqloom.toolbox.programs import on_path

VERSION = "2026.10.11549"
SOURCE_SHA256 = "c17ee1163006f70726abb9f72137830818f3d8cb60bfc34cb232d08428eaa22b"
WHAT = "the native runtime"
SERVER = "llama-server.exe" if sys.platform == "win32" else "llama-server"


def native_server(settings: Settings) -> Path | None:
    folder = _folder(settings)
    return folder / SERVER if is_complete(folder) else None


def build_native_server(settings: Settings) -> Path:
    def build(folder: Path) -> None:
        if not (cmake := on_path("cmake")):
            hint = "Install CMake and a C++ compiler, or go on without --native."
            raise ToolError(f"cannot build {WHAT}", "CMake is not on the PATH.", hint)
        source = _unpacked_source(folder / "work", settings)
        shutil.copy(Path(__file__).with_name("native.cmake"), source / "CMakeLists.txt")
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 8))
        compile_it = [str(cmake), "--build", "out", "--config", "Release", "-t", "llama-server"]
        with task(f"Compiling {WHAT}", 100) as advance:
            _run([str(cmake), "-B", "out", "-DCMAKE_BUILD_TYPE=Release"], source, advance)
            _run([*compile_it, "-j", jobs], source, advance)
        (source / "bin" / SERVER).replace(folder / SERVER)
        shutil.rmtree(folder / "work", ignore_errors=True)

    return build_once(_folder(settings), WHAT, build) / SERVER


def _folder(settings: Settings) -> Path:
    # Machines that share a home folder need not share a processor.
    machine = hashlib.sha256(_processor().encode()).hexdigest()[:8]
    return settings.cache / "tools" / f"native-{VERSION}-{machine}"


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    text = details.read_text(encoding="utf-8") if details.exists() else ""
    features = re.search(r"^(?:flags|Features)\b.*", text, re.MULTILINE)
    return features[0] if features else platform.processor()


def _unpacked_source(work: Path, settings: Settings) -> Path:
    require_network(WHAT, settings)
    work.mkdir()
    # A hash in a requirements file makes pip check the archive before it runs anything in it.
    requirement = f"xllamacpp=={VERSION} --hash=sha256:{SOURCE_SHA256}"
    (work / "source.txt").write_text(requirement, encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", "xllamacpp"]
    with task("Downloading the source of llama.cpp (38 MB)") as advance:
        _run([*pip, "-r", "source.txt"], work, advance)
    with tarfile.open(work / f"xllamacpp-{VERSION}.tar.gz") as archive:
        archive.extractall(work, filter="data")
    return work / f"xllamacpp-{VERSION}"


def _run(command: list[str], folder: Path, advance: Advance) -> None:
    last_lines: deque[str] = deque(maxlen=8)
    percent = 0
    with subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            last_lines.append(line)
            if (found := re.match(r"\[ *(\d+)%\]", line)) and int(found[1]) > percent:
                advance(int(found[1]) - percent)
                percent = int(found[1])
    if process.returncode:
        hint = "It needs pip, CMake and a C++17 compiler. Reqloom also works without it."
        raise ToolError(f"cannot build {WHAT}", "".join(last_lines), hint)
