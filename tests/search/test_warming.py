"""What is done while a member's clock runs, by the calls made: nothing here is timed."""

import subprocess
import sys
from itertools import permutations
from types import SimpleNamespace

from cqarank.formats.thread_files import read_dataset
from cqarank.search import score_table
from cqarank.search.score_table import ScoreTable
from cqarank.systems.pools import build_pool
from tests.support import ARABIC

SHARED = {"reduced", "tokenise", "vocabulary_weights", "tag", "_load"}
IMPORTS_ON_THE_CLOCK = """
import sys, types
from cqarank.formats.thread_files import read_dataset
from cqarank.search import score_table
from cqarank.systems.pools import build_pool
score_table.time = types.SimpleNamespace(perf_counter=lambda: len(sys.modules))
table = score_table.ScoreTable(read_dataset(sys.argv[1]), 2, 0, cached=False)
print(*{row.seconds for row in table.rows(build_pool([], []))})
"""


def test_no_member_is_charged_for_an_import():
    output = subprocess.check_output([sys.executable, "-c", IMPORTS_ON_THE_CLOCK, ARABIC])
    assert output.split() == [b"0.0"]


def test_a_member_is_charged_for_its_own_work_alone_in_any_order(monkeypatch):
    def clock():
        """Our functions that are called between a start and a stop."""
        if sys.getprofile():
            sys.setprofile(None)
        else:
            calls.append(set())
            sys.setprofile(note)
        return 0

    def note(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__", "").startswith("cqarank."):
            calls[-1].add(frame.f_code.co_name)

    monkeypatch.setattr(score_table, "time", SimpleNamespace(perf_counter=clock))
    for specs in permutations(["topical", "topical:focus=10", "terms"]):
        calls = []
        ScoreTable(read_dataset(ARABIC), 2, 0, cached=False).rows(build_pool(specs, []))
        for spec, called in zip(specs, calls, strict=True):
            assert not called & SHARED
            assert ("character_grams" in called) == spec.startswith("topical")
