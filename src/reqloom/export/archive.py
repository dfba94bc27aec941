"""ZIP files without dates, so that the same model gives the same bytes."""

import io
import zipfile
from collections.abc import Mapping
from datetime import datetime

TIME = datetime(2000, 1, 1)
"""For the formats that demand one."""


def zipped(members: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def undated(archive: io.BytesIO) -> bytes:
    with zipfile.ZipFile(archive) as source:
        return zipped({name: source.read(name) for name in source.namelist()})
