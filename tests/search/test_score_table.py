from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import pytest

from cqarank.evaluation.folds import assign_folds
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.rankers.registry import parse_spec
from cqarank.search.plan import Plan
from cqarank.search.score_table import ScoreTable, _with_dependencies
from cqarank.storage.cache import code_key
from cqarank.threads import Dataset, Labels
from cqarank.workflows.searching import search
from tests.support import make_threads


@dataclass(eq=False, kw_only=True)
class Memoriser(Ranker):
    """Perfect on every label that it was shown, and moved everywhere by each of them."""

    kind = "memoriser"
    supervised = True
    fits: ClassVar[list[str]] = []

    rules: Path | None = option(None, "Read by nothing")

    def _fit(self, threads):
        self.fits.append(str(self))

    def _learn(self, threads, labels):
        self.seen = labels.relevant

    def _score(self, threads):
        return self.seen + np.random.default_rng(np.flatnonzero(self.seen)).random(len(self.seen))


def dataset(seed=0, query="q"):
    threads = make_threads(("no candidates", []), *[(query, list("abcdefghij"))] * 60)
    relevant = np.random.default_rng(seed).random(600) < 0.3
    return Dataset(threads, Labels(relevant.astype(int), np.ones(600)))


def test_a_folds_labels_reach_no_score_that_chooses_for_it_or_tests_on_it():
    data = dataset()
    pairs, grades = data.threads.pairs, data.labels.grades
    held_out = assign_folds(pairs, data.labels, 5)[pairs.thread_of] == 2
    flipped = replace(data, labels=Labels(np.where(held_out, 1 - grades, grades), np.ones(600)))
    before, after = (ScoreTable(each, 5, 0).rows([Memoriser()])[0] for each in (data, flipped))
    assert before.without_labels_of(2).scores.tolist() == after.without_labels_of(2).scores.tolist()
    assert before.without_labels_of(1).scores.tolist() != after.without_labels_of(1).scores.tolist()


def test_a_member_that_memorises_labels_gains_nothing():
    findings = search(dataset(), [Memoriser()], Plan())
    best = findings.outcomes["best"]
    assert abs(best.in_sample["map"] - findings.chance) < 0.06
    assert abs(best.held_out["map"] - findings.chance) < 0.06


def test_scores_are_computed_again_only_when_what_they_depend_on_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("cqarank.rankers.portable.installed_class", lambda _: Memoriser)

    def computed(table):
        Memoriser.fits.clear()
        table.rows([Memoriser(rules=tmp_path)])
        return bool(Memoriser.fits)

    table = ScoreTable(dataset(), 3, 0)
    assert computed(table)
    assert not computed(ScoreTable(dataset(), 3, 0))
    changes = [{"folds": 4}, {"seed": 1}, {"cached": False}]
    changes += [{"dataset": dataset(seed=1)}, {"dataset": dataset(query="other")}]
    assert all(computed(replace(table, **change)) for change in changes)
    (tmp_path / "a.yaml").write_text("edited")
    assert computed(table)


def test_scores_are_not_stored_under_a_file_that_changed_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr("cqarank.rankers.portable.installed_class", lambda _: Memoriser)
    table = ScoreTable(dataset(), 3, 0)
    with monkeypatch.context() as editing:
        editing.setattr(Memoriser, "_fit", lambda *_: (tmp_path / "a.yaml").write_text("meanwhile"))
        table.rows([Memoriser(rules=tmp_path)])
    Memoriser.fits.clear()
    table.rows([Memoriser(rules=tmp_path)])
    assert Memoriser.fits


def test_the_key_follows_databases_revisions_and_libraries(tmp_path, monkeypatch):
    def key(spec):
        code_key.cache_clear()
        member = parse_spec(spec)
        return _with_dependencies(ScoreTable(dataset(), 3, 0)._inputs_key(member), member)

    def changed(spec, file, text="x"):
        before = key(spec)
        assert key(spec) == before
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return key(spec) != before

    monkeypatch.setenv("CAMELTOOLS_DATA", str(tmp_path))
    installed = tmp_path / "data/morphology_db/calima-msa-r13/morphology.db"
    assert changed("bm25:analyser=camel", installed)
    monkeypatch.setenv("CQARANK_CAMEL_DB", str(tmp_path / "own.db"))
    assert changed("bm25:analyser=camel", tmp_path / "own.db")
    assert not changed("bm25", tmp_path / "own.db", "edited")
    monkeypatch.syspath_prepend(tmp_path)
    assert changed("bm25", tmp_path / "simplemma-9.0.dist-info" / "METADATA")
    pytest.importorskip("huggingface_hub")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    download = tmp_path / "models--some--model"
    for commit in ("a" * 40, "b" * 40):
        assert not changed("dense:model=some/model", download / f"snapshots/{commit}/config.json")
        assert changed("dense:model=some/model", download / "refs/main", commit)
