"""Building an archive's index, and opening it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Literal

from cqarank.archive.folder import publish, writing_index
from cqarank.archive.model import Choices, ForumModel
from cqarank.archive.open_index import Archive
from cqarank.arguments.archives import Columns, Posts, Titles, as_paths, as_titles
from cqarank.arguments.files import Paths
from cqarank.formats.forums.archives import read_forum
from cqarank.formats.forums.layout import Layout
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.storage.atomic import check_writable
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import PathLike
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.text.linguistic.languages import AUTO, language_code, read_stop_words
from cqarank.validation import checked
from cqarank.workflows.forum.feedback import inherited_verdicts
from cqarank.workflows.forum.updating import warn_of_absent_originals


@checked
def index(
    source: Posts,
    folder: PathLike,
    *,
    preset: Literal["fast", "best"] = "fast",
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
    jobs: int = 1,
) -> Archive:
    """Index a forum's posts, so that `ask` can search them.

    Any index in `folder` is replaced. Its feedback is kept for the posts that are still there.

    Args:
        source: The posts, as a file, a Stack Exchange dump's folder, a database's URL, a DataFrame
            or a list of dicts. A post needs only a `question`, or a `title` and a `body`.
        folder: Where to save the index. It will hold the text of every post.
        preset: "fast", or "best", which adds neural embeddings and needs the `neural` extra.
        columns: Your own title for each role of a column, as in `{"answer": "Reply"}`.
        sql: The query that selects the posts, if `source` is a database.
        url: The address of a post, with `{id}` in place of its id.
        fields: The titles of the other columns to keep for the conditions of `ask`. By default,
            those that are short and not personal are kept.
        analyser: What each word is reduced to before words are compared.
        language: The code of the posts' language, such as "fr". By default, it is detected.
        stop_words: Files of more words to leave out.
        lexicon: Your own term lists, as files or folders.
        embeddings: The name or the folder of a sentence-transformers model, in place of the one
            that "best" chooses.
        seed: It decides all that is random in the fit.
        task: The SemEval subtask to read, if `source` is an English thread file.
        encoding: The encoding of files that are not UTF-8, as a name or as `{file: name}`.
        jobs: How many processes analyse the posts of a large archive. 0 stands for all the cores,
            and at most four are used. A script that asks for several must keep its own work under
            `if __name__ == "__main__":`.

    Returns:
        The open `Archive`.

    Raises:
        InputError: If an argument is wrong, the posts cannot be read, or the folder cannot be
            written. An earlier index then stays as it was.

    Example:
        >>> posts = [{"id": 1, "question": "What stops a migraine?", "answer": "Rest."}]
        >>> cqarank.index(posts, "forum")
        <an archive of 1 post>
    """
    stop_words, lexicon = as_paths("stop_words", stop_words), as_paths("lexicon", lexicon)
    options = Layout(dict(columns or {}), task, url or "", as_titles("fields", fields), sql or "")
    check_writable(folder)
    named = bind_to_inputs(encoding)
    choices = Choices(
        analyser,
        seed,
        language_code(language or AUTO),
        read_stop_words(list(map(Path, stop_words)), named),
        str(embeddings) if embeddings else AUTO if preset == "best" else None,
        own_terms=bool(lexicon),
    )
    # Making a ranker checks the seed, so that a wrong one is refused before any post is read.
    Qa2Vec(analyser=analyser, seed=seed)
    terms = partial(load_lexicon, lexicon, named)
    # The lock is held throughout. An update that comes meanwhile waits, and goes to the new index.
    with writing_index(folder) as path:
        posts, layout = read_forum(source, options, encoding)
        warn_of_absent_originals(posts, {post.id for post in posts}.__contains__)
        model = ForumModel.fit(posts, choices, terms)
        verdicts = inherited_verdicts(path, posts, numbered=layout.numbered)
        publish(path, posts, model, layout, verdicts=verdicts, jobs=jobs)
    return Archive(folder)


@checked
def load_archive(folder: PathLike) -> Archive:
    """Open a saved index. Nothing in it is ever run as code.

    Args:
        folder: The folder that `index` wrote.

    Returns:
        An `Archive`, which follows later changes to that folder.

    Raises:
        InputError: If the folder holds no index, or a damaged one.

    Example:
        >>> _ = cqarank.index("examples/archive.csv", "forum")
        >>> archive = cqarank.load_archive("forum")
        >>> archive.folder.name
        'forum'
    """
    return Archive(folder)
