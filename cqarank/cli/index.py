from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cqarank.cli.archive_options import ColumnTitles, Sql, titles_by_role
from cqarank.cli.options import Encoding, LanguageCode, Lexicons, Seed, Subtask
from cqarank.errors import plural, some
from cqarank.storage.encodings import bind_to_inputs
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.workflows.forum import indexing


def command(
    source: Annotated[
        str,
        Argument(
            metavar="ARCHIVE",
            help="A table, JSON, Parquet, threads, a Stack Exchange dump, a database's URL, or -.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index's folder.")],
    preset: Annotated[
        Literal["fast", "best"],
        Option(case_sensitive=False, help="fast, or best, which adds neural embeddings."),
    ] = "fast",
    sql: Sql = None,
    column: ColumnTitles = None,
    url: Annotated[
        str | None, Option(metavar="TEMPLATE", help="A post's address, with {id} for its id.")
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(
            metavar="TITLE", help="Keep only this other column for --where; repeat. - keeps none."
        ),
    ] = None,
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
    accepted, created, tags, url, duplicate_of, author, licence and status. Only a question is
    needed. Where each reply is a row, add parent_id or topic_id, and type.
    """
    archive = indexing.index(
        source,
        output,
        preset=preset,
        columns=titles_by_role(column),
        sql=sql,
        url=url,
        fields=field,
        analyser=analyser,
        language=language,
        stop_words=stop_words or (),
        lexicon=lexicon or (),
        embeddings=embeddings,
        seed=seed,
        task=task,
        encoding=bind_to_inputs(encoding, source),
    )
    index = archive.current()
    with index.reading() as snapshot:
        posts, answers = snapshot.size, snapshot.facts["answers"].sum()
    print(f"Indexed {plural(posts, 'post')} with {plural(answers, 'answer')} in {output}")
    if fields := index.layout.fields:
        print(f"Kept for --where, and never shown: {some(fields, 25)}")
    if unread := index.layout.unread:
        print(f"Not kept: {some(unread, 25)}")
    if links := index.model.links:
        print(f"Its weights were learned from {links:,} closed duplicates.")
