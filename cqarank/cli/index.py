from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from cqarank.cli.archive_options import ColumnTitles, Sql, titles_by_role
from cqarank.cli.options import Encoding, Jobs, LanguageCode, Lexicons, Seed, Subtask
from cqarank.errors import plural, some
from cqarank.storage.encodings import bind_to_inputs
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.workflows.forum import indexing


def command(
    source: Annotated[
        str,
        Argument(
            metavar="ARCHIVE",
            help="The posts: a table, JSON, Parquet, a thread file, a Stack Exchange dump or a "
            "database's URL. Give - for standard input.",
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to save the index in.")
    ],
    preset: Annotated[
        Literal["fast", "best"],
        Option(
            case_sensitive=False,
            help="Choose best to add neural embeddings, which need the neural extra.",
        ),
    ] = "fast",
    sql: Sql = None,
    column: ColumnTitles = None,
    url: Annotated[
        str | None,
        Option(metavar="TEMPLATE", help="The address of a post, with {id} in place of its id."),
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(
            metavar="TITLE",
            help="A further column to keep for `ask --where`. Only those that you name are then "
            "kept, and - keeps none. Repeatable.",
        ),
    ] = None,
    embeddings: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="The name or folder of a sentence-transformers model, in place of the one that "
            "best uses.",
        ),
    ] = None,
    analyser: Annotated[
        Analyser, Option(help="What each word is reduced to before words are compared.")
    ] = DEFAULT_ANALYSER,
    language: LanguageCode = None,
    stop_words: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A file of more words to leave out. Repeatable."),
    ] = None,
    lexicon: Lexicons = None,
    seed: Seed = 0,
    task: Subtask = None,
    encoding: Encoding = None,
    jobs: Jobs = 0,
) -> None:
    """Each column of the input has a role: id, question (or title and body), answer, answer_id,
    votes, accepted, created, tags, url, duplicate_of, author, licence or status. Only the question
    is needed. If each reply is a row of its own, add parent_id or topic_id, and type.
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
        jobs=jobs or 0,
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
