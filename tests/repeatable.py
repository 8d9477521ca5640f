"""A pytest plugin: no outcome depends on the machine's speed, or on which tests ran before."""

import math

import pytest
from hypothesis.internal.conjecture import providers

from cqarank import executors, progress

# Hypothesis draws from the literals of whichever of our modules are loaded, so that one seed would
# give other examples after other tests. No setting turns that off.
providers.is_local_module_file = lambda _: False


@pytest.fixture(scope="session", autouse=True)
def any_speed(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # A slow step would add a line to the standard error that tests compare.
        patch.setattr(progress, "_SECONDS_BETWEEN_LINES", math.inf)
        patch.setattr(executors, "CONNECT_SECONDS", 600)
        # A module's fixtures are made before a test has its own cache.
        patch.setenv("CQARANK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
