"""What the tests of reports share."""

import numpy as np

from cqarank.reports.ranking_page import ranking_page
from cqarank.systems.building import build_system
from cqarank.threads import Run
from cqarank.workflows.explaining import explain
from cqarank.workflows.ranking import ready_for

MARKUP = r"""=1+1 "><script>x</script><img src=x> &lt; *a* _b_ [c](d) | `e` ~~f~~ $g$ \input{h} %"""
LATIN_FIRST = "Metformin 500 هل يسبب الغثيان؟"


def page_of(dataset, **system):
    explanation = explain(ready_for(build_system(**system), dataset.threads), dataset.threads)
    return ranking_page(explanation.records(), explanation.run, dataset)


def random_runs(dataset, *names):
    pairs = dataset.threads.pairs
    noise = np.random.default_rng(0).random((len(names), len(pairs)))
    return [Run(pairs, x, x > 0.5, name) for name, x in zip(names, noise, strict=True)]
