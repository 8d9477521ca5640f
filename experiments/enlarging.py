"""Larger thread files. A repeated text would cost nothing, so every copy's text and ids are new."""

import random
from pathlib import Path

from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.storage.atomic import write_chunks
from cqarank.threads import Dataset

MISSPELT_SHARE = 0.02


def write_copies(dataset: Dataset, copies: int, path: Path) -> Path:
    """Each text starts at another word, and has a few misspelt, so that the vocabulary grows."""
    chance = random.Random(0)

    def vary(text: str) -> str:
        words = text.split() or [""]
        for _ in range(int(len(words) * MISSPELT_SHARE + chance.random())):
            word = words[place := chance.randrange(len(words))]
            words[place] = "".join(chance.sample(word, len(word)))
        start = chance.randrange(len(words))
        return " ".join(words[start:] + words[:start])

    def threads():
        for copy in range(copies):
            for thread in thread_objects(dataset):
                for each in thread["candidates"]:
                    each["id"] = f"{copy}-{each['id']}"
                    each.update(question=vary(each["question"]), answer=vary(each["answer"]))
                yield thread | {"id": f"{copy}-{thread['id']}", "query": vary(thread["query"])}

    write_chunks(map(json_line, threads()), path)
    return path
