"""What simulated users' feedback gains later users, and whether `check` agrees with real labels.

python -m experiments.feedback users [SET ...]
python -m experiments.feedback check [SET ...]
"""

import random
import shutil
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import cqarank
from cqarank.archive.folder import publish, writing_index
from cqarank.archive.model import Choices, ForumModel
from cqarank.formats.forums.layout import Layout
from cqarank.reports.tables import Table
from cqarank.terminology.files import load_lexicon
from experiments.panel.archives import ARCHIVES, sampled

FAQS = [name for name in ARCHIVES if name.startswith(("Banking", "NSURL", "StackFAQ", "COVID"))]
USERS, LATER_USERS, CHECKED_QUESTIONS = 1_300, 300, 100
WRONG_SHARE, SPOILT_SHARE = 0.2, 0.5


def indexed(posts, folder):
    model = ForumModel.fit(posts, Choices(), lambda language: load_lexicon((), None, language))
    with writing_index(folder) as path:
        publish(path, posts, model, Layout())
    return cqarank.load_archive(folder)


def shown(archive, question, top, system=None):
    return [post["id"] for post in cqarank.ask(archive, question, system, top=top)["candidates"]]


def confirmations(first_fives, judged, wrong_share):
    """A user who sees a right post confirms the first such. A mistaken one names a wrong post."""
    draw = random.Random(0)
    for name, posts in first_fives.items():
        right = [post for post in posts if post in judged.qrels[name]]
        wrong = [post for post in posts if post not in right]
        if right:
            post = draw.choice(wrong) if wrong and draw.random() < wrong_share else right[0]
            yield {"question": judged.questions[name], "post": post, "helpful": True}


def users(name, folder):
    """Half of the users give feedback. Some of the others, whose questions differ, are scored."""
    judged = ARCHIVES[name](most=USERS)
    names = sampled({text: name for name, text in judged.questions.items()}.values(), USERS)
    givers, later = names[::2], names[1::2][:LATER_USERS]

    def precision(archive):
        firsts = ((n, shown(archive, judged.questions[n], 1)) for n in later)
        return 100 * np.mean([bool(judged.qrels[n].keys() & first) for n, first in firsts])

    archive = indexed(judged.posts, folder / "before")
    first_fives = {n: shown(archive, judged.questions[n], 5) for n in givers}
    figures = [precision(archive)]
    for share in (0, WRONG_SHARE):
        taught = shutil.copytree(archive.folder, folder / str(share))
        cqarank.feedback(taught, list(confirmations(first_fives, judged, share)))
        figures.append(precision(cqarank.load_archive(taught)))
    return [len(later), *figures]


def spoilt(posts):
    """As if the export were garbled: half of the words are replaced by those of other posts."""
    draw = random.Random(0)
    words = [word for post in posts for word in f"{post.question} {post.answer}".split()]

    def garbled(text):
        kept = (draw.choice(words) if draw.random() < SPOILT_SHARE else w for w in text.split())
        return " ".join(kept)

    return [
        post._replace(
            title=garbled(post.title),
            body=garbled(post.body),
            answers=tuple(each._replace(text=garbled(each.text)) for each in post.answers),
        )
        for post in posts
    ]


def check(name, folder):
    """MRR by the real labels, and then by `check`, for bm25, `fast` and the spoilt index."""
    judged = ARCHIVES[name]()
    whole, garbled = (
        indexed(judged.posts, folder / "a"),
        indexed(spoilt(judged.posts), folder / "b"),
    )
    systems = [(whole, "bm25"), (whole, None), (garbled, None)]

    def reciprocal_rank(archive, system, asked):
        posts = enumerate(shown(archive, judged.questions[asked], 10, system), 1)
        return next((1 / rank for rank, post in posts if post in judged.qrels[asked]), 0)

    names = sampled(judged.questions, CHECKED_QUESTIONS)
    real = [100 * np.mean([reciprocal_rank(*each, n) for n in names]) for each in systems]
    return real + [100 * cqarank.check(*each)["figure"] for each in systems]


def main(part, *names):
    warnings.simplefilter("ignore")
    rows = {}
    for name in names or (FAQS if part == "users" else ARCHIVES):
        with TemporaryDirectory() as folder:
            rows[name] = {"users": users, "check": check}[part](name, Path(folder))
        print(name, *np.round(rows[name], 1), file=sys.stderr, flush=True)
    if part == "users":
        header = ["FAQ", "later users", "before", "after", "a fifth wrong"]
        rows["Mean"] = np.mean(list(rows.values()), axis=0)
        cells = [[name, f"{n:.0f}", *(f"{x:.1f}" for x in row)] for name, (n, *row) in rows.items()]
    else:
        kinds = [
            f"{by}: {each}" for by in ("labels", "check") for each in ("bm25", "fast", "spoilt")
        ]
        header = ["Archive", *kinds, "same order"]
        same = {n: (np.argsort(row[:3]) == np.argsort(row[3:])).all() for n, row in rows.items()}
        cells = [
            [name, *(f"{x:.1f}" for x in row), "yes" if same[name] else "no"]
            for name, row in rows.items()
        ]
    print(Table("", header, cells).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
