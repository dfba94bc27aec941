"""Joins styles, scripts and data into one page, under a policy that forbids all else."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache

import jinja2

from reqloom.report.bundle import ASSETS


@cache
def templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )


def page(
    title: str,
    *,
    styles: str,
    script: str,
    marking: str = "",
    data: object = None,
    pictures: Mapping[str, str] | None = None,
    served: bool = False,
) -> str:
    """Only a `served` page may connect to anything, and then only to the server it came from."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return (
        templates()
        .get_template("page.html")
        .render(
            title=title,
            marking=marking,
            styles=styles,
            script=script,
            digest=digest,
            served=served,
            data=compact.replace("<", "\\u003c"),
            pictures={slug: _inert(svg) for slug, svg in (pictures or {}).items()},
        )
    )


def _inert(svg: str) -> str:
    """A JSON string that cannot end or disturb the script element that holds it."""
    quoted = json.dumps(svg, ensure_ascii=False)
    return re.sub(r"<(?=/?script|!--)", r"\\u003c", quoted, flags=re.IGNORECASE)
