"""Programs and data from conda-forge, installed into the cache with neither conda nor root.

A tool's packages are pinned by checksum in `locks/`. On a platform with no such file, its pinned
versions are solved once, and the result is kept in the cache as that platform's lock.
"""

import asyncio
import hashlib
import platform as host
import shutil
import sys
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from reqloom.errors import ToolError
from reqloom.files import write_atomically
from reqloom.progress import task
from reqloom.settings import Settings
from reqloom.toolbox.cache import build_once, exclusively, require_network

LOCKS = Path(__file__).parent / "locks"

# The oldest systems on which the chosen builds must run.
_LINUX = {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"}
_MACOS = {"__unix": "0", "__osx": "12.0"}
PLATFORMS = {
    "linux-64": _LINUX,
    "linux-aarch64": _LINUX,
    "osx-64": _MACOS,
    "osx-arm64": _MACOS,
    "win-64": {"__win": "10"},
}

T = TypeVar("T")


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    specs: tuple[str, ...]
    data_from: str | None = None
    """For one package that is the same everywhere, the platform whose copy is simply unpacked."""


@dataclass(frozen=True, order=True)
class Package:
    path: str
    size: int
    sha256: str

    def archive(self, settings: Settings) -> Path:
        return settings.cache / "downloads" / self.path


def this_platform() -> str:
    arm = host.machine().lower() in ("arm64", "aarch64")
    if sys.platform == "win32":
        return "win-64"
    if sys.platform == "darwin":
        return "osx-arm64" if arm else "osx-64"
    return "linux-aarch64" if arm else "linux-64"


def install(tool: Tool, settings: Settings, finish: Callable[[Path], None] | None = None) -> Path:
    """The tool's folder, fetched if it is missing. `finish` runs once, on the new folder."""
    packages = packages_of(tool, this_platform(), settings)

    def build(folder: Path) -> None:
        archives = fetch(packages, tool.title, settings)
        with task(f"Installing {tool.title}"):
            _unpack(tool, archives, folder)
            if finish:
                finish(folder)

    return build_once(_folder(tool, packages, settings), tool.title, build)


def lock_file(tool: Tool, platform: str, settings: Settings) -> Path:
    name = f"{tool.name}-{tool.data_from or platform}"
    if (LOCKS / f"{name}.txt").is_file():
        return LOCKS / f"{name}.txt"
    return settings.cache / "downloads" / f"{name}-{_digest(tool.specs)}.txt"


def packages_of(tool: Tool, platform: str, settings: Settings) -> list[Package]:
    lock = lock_file(tool, platform, settings)
    if not lock.is_file():
        require_network(tool.title, settings)
        write_lock(lock, solve(tool, platform, settings))
    return _read_lock(lock)


def write_lock(lock: Path, packages: Sequence[Package]) -> None:
    write_atomically(lock, "".join(f"{p.path} {p.size} {p.sha256}\n" for p in sorted(packages)))


def solve(tool: Tool, platform: str, settings: Settings) -> list[Package]:
    import rattler

    from reqloom.toolbox.download import NETWORK_HINT

    async def records() -> list[Any]:
        client = rattler.Client.from_config(rattler.Config.from_toml('tls-root-certs = "system"'))
        gateway = rattler.Gateway(settings.cache / "downloads" / "index", client=client)
        channels = [settings.conda_channel]
        if tool.data_from:
            found = await gateway.query(
                channels, [rattler.Subdir(tool.data_from)], tool.specs, False
            )
            return [max(found[0], key=lambda record: record.build_number)]
        system = [
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in PLATFORMS[platform].items()
        ]
        subdirs = [rattler.Subdir(platform), rattler.Subdir("noarch")]
        return await rattler.solve(channels, tool.specs, gateway, subdirs, virtual_packages=system)

    try:
        with task(f"Choosing the packages of {tool.title}"):
            chosen = _run(records())
    except Exception as error:  # rattler's errors have no common base
        cause = str(error).strip()
        raise ToolError(f"cannot find {tool.title} for {platform}", cause, NETWORK_HINT) from error
    return [Package(f"{r.subdir}/{r.file_name}", r.size, r.sha256.hex()) for r in chosen]


def fetch(packages: Sequence[Package], what: str, settings: Settings) -> list[Path]:
    """The packages' archives, each with its pinned checksum."""
    from rattler import Channel

    from reqloom.toolbox.download import download, sha256, web_client

    archives = {package: package.archive(settings) for package in packages}
    with exclusively(settings.cache / "downloads" / "conda", what):
        missing = [
            p for p, file in archives.items() if not (file.exists() and sha256(file) == p.sha256)
        ]
        if missing:
            require_network(what, settings)
            base = Channel(settings.conda_channel).base_url.rstrip("/")
            size = sum(package.size for package in missing)
            description = f"Downloading {what} from conda-forge ({size / 1e6:.0f} MB)"
            with web_client() as client, task(description, size) as advance:
                for package in missing:
                    url = f"{base}/{package.path}"
                    download(client, url, archives[package], package.sha256, what, advance)
    return list(archives.values())


def _unpack(tool: Tool, archives: Sequence[Path], folder: Path) -> None:
    import rattler
    from rattler.package_streaming import extract

    scratch = folder / ".packages"

    async def link() -> None:
        records = [await rattler.RepoDataRecord.from_package_archive(file) for file in archives]
        await rattler.install(
            records, folder, scratch, execute_link_scripts=False, show_progress=False
        )

    try:
        if tool.data_from:
            extract(archives[0], folder)
        else:
            _run(link())
    except Exception as error:  # rattler's errors have no common base
        hint = "Check that the disk has 1 GB free, or set REQLOOM_CACHE to another folder."
        raise ToolError(f"cannot install {tool.title}", str(error), hint) from error
    shutil.rmtree(scratch, ignore_errors=True)


def _run(work: Coroutine[Any, Any, T]) -> T:
    """In a thread of its own, because a notebook's thread already runs an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def _read_lock(lock: Path) -> list[Package]:
    rows = (line.split() for line in lock.read_text(encoding="utf-8").splitlines())
    return [Package(path, int(size), checksum) for path, size, checksum in rows]


def _folder(tool: Tool, packages: Sequence[Package], settings: Settings) -> Path:
    return settings.cache / "tools" / f"{tool.name}-{_digest([p.sha256 for p in packages])}"


def _digest(parts: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:8]
