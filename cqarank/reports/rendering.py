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
    """For ranking.js to unpack. This code page has a byte for each Arabic or English letter."""
    return b64encode(zlib.compress(html.encode("cp1256", "xmlcharrefreplace"), 9)).decode()


def _sha256(script: str) -> str:
    """By which a page's security policy admits its own script, and no other."""
    return b64encode(hashlib.sha256(script.encode()).digest()).decode()
