"""The members of a search: rankers, run files, or the default pool."""

from collections import Counter
from collections.abc import Sequence

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.remote import permit_services
from cqarank.rankers.given.run_file import RunFile
from cqarank.storage.encodings import Encodings
from cqarank.systems.building import as_list, share_options
from cqarank.systems.recipes import Members, as_members

# These rankers are quick, differ from each other, and need no extra. None needs labels, so the
# recipe that a search writes can rerank unlabelled threads.
DEFAULT_POOL = (
    "qa2vec",
    "topical:focus=10",
    "bm25",
    "tfidf",
    "chargram",
    "coverage",
    "feedback",
    "terms",
    "rules",
    "lsi",
    "length",
    "order",
)


def build_pool(
    members: Members,
    files: Sequence[RunFile],
    encoding: Encodings = None,
    service: Sequence[str] = (),
    **shared: object,
) -> list[Ranker]:
    """`shared` options, such as `corpus`, go to each ranker that has them."""
    rankers = as_members(members) or as_members(() if files else DEFAULT_POOL)
    if any(isinstance(ranker, RunFile) and not ranker.given_run for ranker in rankers):
        raise InputError("a run file is not a --ranker here; give it as --run NAME=FILE")
    permit_services(rankers, as_list(service), named=True)
    # The search itself decides on caching. As a member's option it would show in names and recipes.
    given = {name: value for name, value in shared.items() if name != "cache"}
    share_options(rankers, given, encoding)
    pool = [*rankers, *files]
    check_distinct(pool)
    return pool


def check_distinct(pool: Sequence[Ranker]) -> None:
    for name, count in Counter(member.label for member in pool).items():
        if count > 1:
            raise InputError(
                f"{count} members are called {name!r}; give each once, or name the files, as in "
                "--run NAME=FILE"
            )
