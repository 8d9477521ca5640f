"""Filling the templates of a web page."""

import hashlib
import zlib
from base64 import b64encode
from collections.abc import Iterable

from cqarank.reports.column_layout import column_kinds, printed_parts
from cqarank.reports.highlighting import direction


def rendered(template: str, **context: object) -> Iterable[str]:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("cqarank.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "direction": direction,
        "column_kinds": column_kinds,
        "printed_parts": printed_parts,
        "packed": _packed,
        "sha256": _sha256,
    }
    parts = templates.get_template(template).stream(**context)
    parts.enable_buffering(1000)
    return parts


def _packed(html: str) -> str:
    """Compress HTML for ranking.js. In cp1256, each Arabic or English letter is one byte."""
    return b64encode(zlib.compress(html.encode("cp1256", "xmlcharrefreplace"), 9)).decode()


def _sha256(script: str) -> str:
    """The hash by which a page's Content Security Policy admits this script and no other."""
    return b64encode(hashlib.sha256(script.encode()).digest()).decode()
