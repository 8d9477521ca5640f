"""The real questions, each set split into a part that may be read and a part that is held out."""

import csv
import zlib
from typing import NamedTuple

from cqarank.formats.thread_files import read_dataset
from cqarank.storage.reading import read_text
from experiments.measuring import arabic_dev, data

TEST_2017 = "cqa-md/SemEval2017-Task3-CQA-MD-test-input-en.xml.gz"
LIVEQA = "liveqa-med/liveqa-med.jsonl.gz"


class Split(NamedTuple):
    read: list[str]
    held_out: list[str]


def checksum(text):
    """Names a text in the files of verdicts, which hold none of the data's words."""
    return f"{zlib.crc32(text.encode()):08x}"


def halves(texts):
    texts = list(dict.fromkeys(filter(None, map(str.strip, texts))))
    return Split(*([t for t in texts if int(checksum(t), 16) % 2 == odd] for odd in (0, 1)))


def forum_questions():
    """Every third line is held out, unless it repeats another line or a question of dev."""
    lines = read_text(data("cqa-md/forum-questions.txt.gz")).split("\n")[:-1]
    read = [text for number, text in enumerate(lines, 1) if number % 3]
    seen = {*read, *read_dataset(arabic_dev()).threads.texts("question")}
    return Split(read, list(dict.fromkeys(text for text in lines if text not in seen)))


def dialect_posts():
    from openpyxl import load_workbook

    sheet = load_workbook(data("arabic-forums/dialect-posts.xlsx"), read_only=True).active
    return [str(post or "") for _, post, *_ in sheet.iter_rows(min_row=2, values_only=True)]


def question_sets():
    """By language and name."""
    ahqad = csv.DictReader(read_text(data("arabic-forums/ahqad-sample.csv")).splitlines(True))
    return {
        ("ar", "Arabic dev queries"): halves(read_dataset(arabic_dev()).threads.queries),
        ("ar", "Forum questions"): forum_questions(),
        ("ar", "AHQAD questions"): halves(row["input_text"] for row in ahqad),
        ("ar", "Dialect posts"): halves(dialect_posts()),
        ("en", "LiveQA-Med queries"): halves(read_dataset(data(LIVEQA)).threads.queries),
        ("en", "2017 test queries"): halves(read_dataset(data(TEST_2017)).threads.queries),
    }


def rows_of(path):
    return list(csv.DictReader(read_text(path).split("\n"), delimiter="\t"))
