"""The `camel` analyser: camel-tools' normaliser, tokeniser and morphological analyser."""

import json
import os
import sys
import tempfile
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from cqarank.errors import InputError, import_extra
from cqarank.progress import track
from cqarank.storage.inputs import note_input
from cqarank.text.linguistic.stemming import lemmas
from cqarank.text.normalise import WORD, break_long_mark_runs, clean, fold, is_arabic
from cqarank.text.search_words import search_words
from cqarank.text.tokens import Chunks, Tokens

DATABASE_VARIABLE = "CQARANK_CAMEL_DB"

_DATA_VARIABLE = "CAMELTOOLS_DATA"
_REMEDY = (
    "install one with `camel_data -i morphology-db-msa-r13`, or name its morphology.db in "
    + DATABASE_VARIABLE
)


def camel_words(texts: Iterable[str]) -> Tokens:
    """The cleaned words of each text. Each distinct chunk between spaces is tokenised once."""
    normalise = import_extra("camel_tools.utils.normalize", "camel").normalize_unicode
    undiacritise = import_extra("camel_tools.utils.dediac", "camel").dediac_ar
    tokenise = import_extra("camel_tools.tokenizers.word", "camel").simple_word_tokenize

    def words(chunk: str) -> list[str]:
        # Stop words and formulas are listed as `clean` and WORD leave them.
        return WORD.findall(
            " ".join(tokenise(clean(undiacritise(normalise(break_long_mark_runs(chunk))))))
        )

    chunks = Chunks(texts)
    return search_words(chunks, Tokens.of_lists(words(each.decode()) for each in chunks.written))


def camel_lemmas(words: list[str]) -> list[str]:
    """Each word's likeliest lemma out of context, folded. One with no analysis stays as it is."""
    note_input(*database_files())
    analyser = _analyser(os.environ.get(DATABASE_VARIABLE, ""))

    def lemma(word: str) -> str:
        if not is_arabic(word):
            return lemmas([word])[0]
        ranked = [
            (-float(analysis.get("pos_lex_logprob", 0)), analysis["lex"])
            for analysis in analyser.analyze(word)
        ]
        return fold(clean(min(ranked)[1]) if ranked else word)

    return list(map(lemma, track(words, "Lemmatising with camel-tools")))


def database_files() -> list[Path]:
    """The database that is named, or else all that camel-tools has installed."""
    if named := os.environ.get(DATABASE_VARIABLE):
        return [Path(named).expanduser()]
    return sorted(_data_folder().glob("data/morphology_db/*/morphology.db"))


def _data_folder() -> Path:
    own = "AppData/Roaming/camel_tools" if sys.platform == "win32" else ".camel_tools"
    named = os.environ.get(_DATA_VARIABLE)
    return Path.home() / own if named is None else Path(named).expanduser()


@lru_cache(maxsize=1)
def _analyser(path: str) -> Any:
    _import_catalogue_offline()
    from camel_tools.morphology.analyzer import Analyzer
    from camel_tools.morphology.database import MorphologyDB
    from camel_tools.morphology.errors import DatabaseParseError

    if not path:
        try:
            return Analyzer(MorphologyDB.builtin_db())
        except (KeyError, OSError) as error:
            raise InputError(
                f"the camel analyser needs a morphology database; {_REMEDY}"
            ) from error
    try:
        database = MorphologyDB(str(Path(path).expanduser()))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}); {_REMEDY}", path) from error
    except (DatabaseParseError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"this is not a morphology database; {_REMEDY}", path) from error
    if not database.stem_suffix_compat or not database.prefix_suffix_compat:
        raise InputError(f"this morphology database is cut short; {_REMEDY}", path)
    return Analyzer(database)


def _import_catalogue_offline() -> None:
    """Import camel-tools' catalogue without a download.

    The library downloads a catalogue on import unless it finds one, so it is shown an empty one.
    """
    named = os.environ.get(_DATA_VARIABLE)
    if (_data_folder() / "catalogue.json").exists():
        import_extra("camel_tools.data", "camel")
        return
    with tempfile.TemporaryDirectory() as lent:
        empty = {"version": "0", "packages": {}, "components": {}}
        Path(lent, "catalogue.json").write_text(json.dumps(empty))
        os.environ[_DATA_VARIABLE] = lent
        try:
            import_extra("camel_tools.data", "camel")
        finally:
            del os.environ[_DATA_VARIABLE]
            if named is not None:
                os.environ[_DATA_VARIABLE] = named
