"""Building an archive's index, and opening it."""

from functools import partial
from pathlib import Path

from cqarank.archive.folder import publish, writing_index
from cqarank.archive.living import Archive
from cqarank.archive.model import Choices, ForumModel
from cqarank.arguments.archives import Columns, Paths, Posts, Titles, as_paths, as_titles
from cqarank.errors import InputError, suggest
from cqarank.formats.forums.archives import read_forum
from cqarank.formats.forums.layout import Layout
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.storage.atomic import check_writable
from cqarank.storage.encodings import Encodings, with_main
from cqarank.storage.reading import PathLike
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.text.linguistic.languages import AUTO, language_code, read_stop_words
from cqarank.validation import checked
from cqarank.workflows.forum.asking import ask
from cqarank.workflows.forum.feedback import inherited_verdicts
from cqarank.workflows.forum.updating import name_absent_originals, update_archive

__all__ = ["Archive", "ask", "index", "index_archive", "load_archive", "update", "update_archive"]

_PRESETS = ("fast", "best")


@checked
def index_archive(
    source: Posts,
    folder: PathLike,
    *,
    preset: str = "fast",
    columns: Columns = None,
    sql: str | None = None,
    url: str | None = None,
    fields: Titles | None = None,
    analyser: Analyser = DEFAULT_ANALYSER,
    language: str | None = None,
    stop_words: Paths = (),
    lexicon: Paths = (),
    embeddings: PathLike | None = None,
    seed: int = 0,
    task: Task | None = None,
    encoding: Encodings = None,
) -> Archive:
    """Index the posts, replacing any index in `folder`. `columns` gives a title for a role.

    `source` is a file, a DataFrame, a list of dicts, or a database's URL with its query in `sql`.
    `url` is a post's address, with {id} in place of its id. `fields` are the titles of the only
    other columns to keep for `where`; by default, the short ones that are not personal are kept.

    `embeddings` names a sentence-transformers model, in place of the one that `best` chooses.
    The feedback of a replaced index is kept for the posts that are still there.
    """
    stop_words, lexicon = as_paths("stop_words", stop_words), as_paths("lexicon", lexicon)
    if (preset := preset.lower()) not in _PRESETS:
        raise InputError(f"an index has no preset {preset!r}; {suggest(preset, _PRESETS)}")
    options = Layout(dict(columns or {}), task, url or "", as_titles("fields", fields), sql or "")
    check_writable(folder)
    named = with_main(encoding)
    choices = Choices(
        analyser,
        seed,
        language_code(language or AUTO),
        read_stop_words(list(map(Path, stop_words)), named),
        str(embeddings) if embeddings else AUTO if preset == "best" else None,
        own_terms=bool(lexicon),
    )
    # The rankers refuse a wrong analyser or seed, and should do so before any post is read.
    Qa2Vec(analyser=analyser, seed=seed)
    terms = partial(load_lexicon, lexicon, named)
    # An update that comes meanwhile waits, and so is made to the new index and not lost.
    with writing_index(folder) as path:
        posts, layout = read_forum(source, options, encoding)
        name_absent_originals(posts, {post.id for post in posts}.__contains__)
        model = ForumModel.fit(posts, choices, terms)
        verdicts = inherited_verdicts(path, posts, numbered=layout.numbered)
        publish(path, posts, model, layout, verdicts=verdicts)
    return Archive(folder)


@checked
def load_archive(folder: PathLike) -> Archive:
    """Open a saved index. Nothing in it is ever run as code."""
    return Archive(folder)


index, update = index_archive, update_archive
