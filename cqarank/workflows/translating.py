"""An English copy of a dataset, with the same ids, order, positions and labels."""

from dataclasses import replace
from pathlib import Path

from cqarank.errors import InputError
from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.text.analysers import distinct_texts
from cqarank.threads import Dataset, Thread, Threads
from cqarank.translation.services import Translator
from cqarank.translation.texts import translate_texts


def translate(
    dataset: Dataset,
    service: Translator,
    *,
    workers: int = 4,
    cache: bool = True,
    keep_untranslated: bool = False,
) -> Dataset:
    texts = distinct_texts(dataset.threads).texts
    english = translate_texts(
        texts, service, workers=workers, cache=cache, keep_untranslated=keep_untranslated
    )

    def translated(thread: Thread) -> Thread:
        candidates = tuple(
            each._replace(question=english[each.question], answer=english[each.answer])
            for each in thread.candidates
        )
        return Thread(thread.id, english[thread.query], candidates)

    return replace(dataset, threads=Threads(tuple(map(translated, dataset.threads))))


def check_threads_name(path: PathLike) -> None:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix not in ("", ".jsonl", ".json", ".ndjson"):
        message = f"translations are written as JSON Lines, not as {suffix}; name it .jsonl"
        raise InputError(message, path)
    if Path(path).is_dir():
        raise InputError("this is a folder; name a .jsonl file in it", path)


def write_threads(dataset: Dataset, path: PathLike) -> None:
    check_threads_name(path)
    write_chunks(map(json_line, thread_objects(dataset)), path)
