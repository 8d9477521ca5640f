"""Where the rules and lexicons that come with cqarank are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel holds them inside the package, and a checkout beside it.
_DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
LEXICONS = _DATA / "lexicons"
RULES = _DATA / "rules"


def is_shipped(path: Path) -> bool:
    return any(path.resolve().is_relative_to(own) for own in (PACKAGE, RULES, LEXICONS))
