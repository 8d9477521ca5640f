"""What rules are measured on: threads, or any other file that holds questions."""

from contextlib import suppress

import numpy as np

from cqarank.arguments.reading import Reading
from cqarank.errors import InputError
from cqarank.formats.detection import XML, format_of
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.thread_files import read_entries
from cqarank.formats.typed_questions.questions import Layout, read_questions
from cqarank.storage.encodings import with_main
from cqarank.storage.inputs import is_pipe
from cqarank.storage.reading import PathLike, open_source, read_text, unpacked_name
from cqarank.threads import Dataset, Labels, Thread, Threads


def read_questions_or_threads(path: PathLike, reading: Reading) -> Dataset:
    """Any file but threads is read for its questions: an archive, typed ones, or one a line."""
    encoding = with_main(reading.encoding, path)
    if unpacked_name(path).lower().endswith(".txt"):
        lines = read_text(path, encoding).split("\n")
        return _as_threads([line.strip() for line in lines if line.strip()], path, reading)
    if is_pipe(path):
        return reading.load(path)
    try:
        with open_source(path, encoding) as source:
            next(read_entries(source, reading.task), None)
    except InputError as not_threads:
        return _as_threads(_questions(path, reading, not_threads), path, reading)
    return reading.load(path)


def _questions(path: PathLike, reading: Reading, not_threads: InputError) -> list[str]:
    with suppress(InputError):
        posts = read_archive(path, reading.task, with_main(reading.encoding, path))
        return [post.question for post in posts]
    with open_source(path, with_main(reading.encoding, path)) as source:
        is_xml = format_of(source) in XML
    if not is_xml:
        with suppress(InputError):
            layout = Layout(encoding=reading.encoding)
            return [question.text for question in read_questions(path, layout, labelled=False)]
    raise not_threads


def _as_threads(questions: list[str], path: PathLike, reading: Reading) -> Dataset:
    if not questions:
        raise InputError("the file is empty; put a question on each line", path)
    threads = tuple(Thread(str(number), text, ()) for number, text in enumerate(questions, 1))
    nothing = Labels(np.zeros(0, dtype=np.int64), np.zeros(0))
    return reading.complete(Dataset(Threads(threads), nothing, str(path)))
