from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.archive_options import ColumnTitles, titles_by_role
from cqarank.cli.options import Encoding, LanguageCode, Lexicons, Seed, Subtask
from cqarank.errors import plural
from cqarank.storage.encodings import with_main
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.workflows.archive import index_archive


def command(
    source: Annotated[
        Path,
        Argument(
            metavar="ARCHIVE",
            help="CSV, TSV, xlsx, JSON Lines, threads or a Stack Exchange dump; - for stdin.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index's folder.")],
    preset: Annotated[
        str, Option(metavar="NAME", help="fast, or best, which adds neural embeddings.")
    ] = "fast",
    column: ColumnTitles = None,
    embeddings: Annotated[
        str | None, Option(metavar="MODEL", help="A name or a folder, in place of best's own.")
    ] = None,
    analyser: Annotated[Analyser, Option(help="What each word is reduced to.")] = DEFAULT_ANALYSER,
    language: LanguageCode = None,
    stop_words: Annotated[
        list[Path] | None, Option(metavar="FILE", help="More words to leave out; repeat.")
    ] = None,
    lexicon: Lexicons = None,
    seed: Seed = 0,
    task: Subtask = None,
    encoding: Encoding = None,
) -> None:
    """The roles of columns are id, question (or title and body), answer, answer_id, votes,
    accepted, created, tags, url and duplicate_of. Only a question is needed.
    """
    archive = index_archive(
        source,
        output,
        preset=preset,
        columns=titles_by_role(column),
        analyser=analyser,
        language=language,
        stop_words=stop_words or (),
        lexicon=lexicon or (),
        embeddings=embeddings,
        seed=seed,
        task=task,
        encoding=with_main(encoding, source),
    )
    index = archive.current()
    with index.reading() as snapshot:
        posts, answers = snapshot.size, snapshot.facts["answers"].sum()
    print(f"Indexed {plural(posts, 'post')} with {plural(answers, 'answer')} in {output}")
    if links := index.model.links:
        print(f"Its weights were learned from {links:,} closed duplicates.")
