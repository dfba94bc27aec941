"""The wheels that Reqloom needs on a target machine, at the versions installed on this one."""

import base64
import hashlib
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email import message_from_bytes
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from reqloom.errors import ToolError
from reqloom.toolbox.conda import this_platform

PACKAGE = Path(__file__).parents[1]
THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def _manylinux(machine: str) -> list[str]:
    return [f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 16, -1)] + [
        f"manylinux2014_{machine}"
    ]


# Each platform's `sys.platform`, `platform.system()`, `platform.machine()` and wheel tags.
SYSTEMS = {
    "linux-64": ("linux", "Linux", "x86_64", _manylinux("x86_64")),
    "linux-aarch64": ("linux", "Linux", "aarch64", _manylinux("aarch64")),
    "osx-64": ("darwin", "Darwin", "x86_64", ["macosx_14_0_x86_64"]),
    "osx-arm64": ("darwin", "Darwin", "arm64", ["macosx_14_0_arm64"]),
    "win-64": ("win32", "Windows", "AMD64", ["win_amd64"]),
}


@dataclass(frozen=True)
class Target:
    platform: str
    python: str

    def needs(self, requirement: Requirement, extras: Iterable[str]) -> bool:
        """pip would judge a marker by this machine, and so leave out what only Windows needs."""
        name, system, machine, _ = SYSTEMS[self.platform]
        facts = {
            "sys_platform": name,
            "platform_system": system,
            "platform_machine": machine,
            "os_name": "nt" if name == "win32" else "posix",
            "python_version": self.python,
            "python_full_version": f"{self.python}.0",
        }
        marker = requirement.marker
        return not marker or any(marker.evaluate({**facts, "extra": e}) for e in ("", *extras))

    def pip_options(self) -> list[str]:
        if self == Target(this_platform(), THIS_PYTHON):
            return []
        tags = [f"--platform={tag}" for tag in SYSTEMS[self.platform][3]]
        return [*tags, f"--python-version={self.python}", "--implementation=cp"]


def collect_wheels(target: Target, folder: Path) -> list[Path]:
    """Reqloom's own wheel, pip's, and every dependency's."""
    _own_wheel(folder)
    wanted = [Requirement("reqloom"), Requirement("pip")]
    wanted += [
        requirement for requirement in _declared_in_checkout() if target.needs(requirement, ())
    ]
    seen: set[tuple[str, frozenset[str]]] = set()
    while wanted:
        present = _by_name(folder)
        _download([r for r in wanted if canonicalize_name(r.name) not in present], target, folder)
        present = _by_name(folder)
        seen |= {_key(requirement) for requirement in wanted}
        wanted = [
            dependency
            for requirement in wanted
            for dependency in _dependencies(present[canonicalize_name(requirement.name)])
            if target.needs(dependency, requirement.extras) and _key(dependency) not in seen
        ]
    return sorted(folder.glob("*.whl"))


def _declared_in_checkout() -> list[Requirement]:
    """An editable install's metadata misses dependencies that were added since it was made."""
    file = PACKAGE.parents[1] / "pyproject.toml"
    if PACKAGE.parent.name != "src" or not file.is_file():
        return []
    project = tomllib.loads(file.read_text(encoding="utf-8"))["project"]
    return [Requirement(line) for line in project["dependencies"]]


def _key(requirement: Requirement) -> tuple[str, frozenset[str]]:
    return canonicalize_name(requirement.name), frozenset(requirement.extras)


def _by_name(folder: Path) -> dict[str, Path]:
    wheels = sorted(folder.glob("*.whl"))
    return {canonicalize_name(file.name.split("-")[0]): file for file in wheels}


def _dependencies(wheel: Path) -> Iterator[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        names = (n for n in archive.namelist() if n.endswith(".dist-info/METADATA"))
        fields = message_from_bytes(archive.read(min(names, key=lambda name: name.count("/"))))
    return map(Requirement, fields.get_all("Requires-Dist", []))


def _pinned(requirement: Requirement) -> str:
    try:
        installed = metadata.version(requirement.name)
    except metadata.PackageNotFoundError:
        return f"{requirement.name}{requirement.specifier}"
    # An old pip cannot run on a newer Python.
    return "pip" if requirement.name == "pip" else f"{requirement.name}=={installed}"


def _download(requirements: list[Requirement], target: Target, folder: Path) -> None:
    if not requirements:
        return
    # Without -P, a pip.py in the working folder would be run.
    pip = [sys.executable, "-P", "-m", "pip", "download"]
    command = [
        *pip,
        *("--quiet", "--no-deps", "--only-binary=:all:"),
        f"--dest={folder}",
        *target.pip_options(),
        *sorted(set(map(_pinned, requirements))),
    ]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise ToolError(
            f"cannot download the wheels for Python {target.python} on {target.platform}",
            "".join(done.stderr.strip().splitlines()[-1:]),
            "Check that pip works here, or make the bundle on a machine like the target.",
        )


def _own_wheel(folder: Path) -> None:
    """Packed from the installed files, since there may be no source tree to build from."""
    installed = metadata.distribution("reqloom")
    stem = f"reqloom-{installed.version}"
    files = {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode()
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
