"""Reading the questions of any kind of file, so that rules can be measured on them."""

from contextlib import suppress

import numpy as np

from cqarank.errors import InputError
from cqarank.formats.detection import XML, format_of
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.thread_files import read_entries
from cqarank.formats.thread_reader import ThreadReader
from cqarank.formats.typed_questions.questions import Layout, read_questions
from cqarank.storage.encodings import bind_to_inputs
from cqarank.storage.inputs import is_pipe
from cqarank.storage.reading import PathLike, open_source, read_text, unpacked_name
from cqarank.threads import Dataset, Labels, Thread, Threads


def read_questions_or_threads(path: PathLike, reader: ThreadReader) -> Dataset:
    """Read a thread file as it is. From any other file, make a thread of each question.

    The other file may be an archive, a file of typed questions, or text with a question a line.
    """
    encoding = bind_to_inputs(reader.encoding, path)
    if unpacked_name(path).lower().endswith(".txt"):
        lines = read_text(path, encoding).split("\n")
        return _as_threads([line.strip() for line in lines if line.strip()], path, reader)
    if is_pipe(path):
        return reader.load(path)
    try:
        with open_source(path, encoding) as source:
            next(read_entries(source, reader.task), None)
    except InputError as not_threads:
        return _as_threads(_questions(path, reader, not_threads), path, reader)
    return reader.load(path)


def _questions(path: PathLike, reader: ThreadReader, not_threads: InputError) -> list[str]:
    with suppress(InputError):
        posts = read_archive(path, reader.task, bind_to_inputs(reader.encoding, path))
        return [post.question for post in posts]
    with open_source(path, bind_to_inputs(reader.encoding, path)) as source:
        is_xml = format_of(source) in XML
    if not is_xml:
        with suppress(InputError):
            layout = Layout(encoding=reader.encoding)
            return [question.text for question in read_questions(path, layout, labelled=False)]
    raise not_threads


def _as_threads(questions: list[str], path: PathLike, reader: ThreadReader) -> Dataset:
    if not questions:
        raise InputError("the file is empty; put a question on each line", path)
    threads = tuple(Thread(str(number), text, ()) for number, text in enumerate(questions, 1))
    nothing = Labels(np.zeros(0, dtype=np.int64), np.zeros(0))
    return reader.complete(Dataset(Threads(threads), nothing, str(path)))
