"""What a release stored must open in every later one. A new format gets a new folder."""

from pathlib import Path

import pandas as pd
import pytest

import cqarank
from tests.support import ENGLISH


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)
def test_a_stored_model_and_its_recipe_rank_as_they_did(folder):
    stored = pd.read_csv(folder / "run.csv").sort_values("candidate_id")
    retrained = cqarank.train(ENGLISH, cqarank.build_system(recipe=folder / "recipe.toml"))
    for model in (cqarank.load_model(folder / "model"), retrained):
        run = cqarank.rerank(ENGLISH, model)
        assert run["score"].tolist() == pytest.approx(stored["score"].tolist(), abs=0.02)
