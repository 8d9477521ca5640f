"""How a search's choices do on queries that had no part in them."""

from statistics import fmean

from cqarank.formats.run_files import read_gold
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.search import CHOICE_TITLES
from cqarank.reports.tables import Table, percent, percent_range
from cqarank.search.plan import Plan
from cqarank.systems.pools import build_pool
from cqarank.workflows.searching import search
from experiments.measuring import arabic_dev, data, publish
from experiments.search_pools import official_runs, random_pool

SEEDS = range(10)


def choice_row(pool, choice, outcomes):
    held_out = [outcome.held_out["map"] for outcome in outcomes]
    significant = f"{sum(outcome.significant for outcome in outcomes)} of {len(outcomes)}"
    return [
        pool,
        choice,
        percent(fmean(outcome.in_sample["map"] for outcome in outcomes)),
        percent(fmean(held_out)),
        percent_range((min(held_out), max(held_out))),
        "" if choice == CHOICE_TITLES["single"] else significant,
    ]


def pool_rows(name, labelled, pool):
    plain = [search(labelled, pool, Plan(seed=seed)) for seed in SEEDS]
    learned = [search(labelled, pool, Plan(seed=seed, learn_weights=True)) for seed in SEEDS]
    outcomes = {CHOICE_TITLES[way]: [each.outcomes[way] for each in plain] for way in CHOICE_TITLES}
    outcomes["recommended, learned weights"] = [each.outcomes["recommended"] for each in learned]
    return [choice_row(name, *each) for each in outcomes.items()]


def noise_rows():
    searches = [search(*random_pool(11, 30, signal=0, seed=seed), Plan()) for seed in SEEDS]
    name = f"11 runs of noise (chance: {percent(fmean(each.chance for each in searches))})"
    return [
        choice_row(name, CHOICE_TITLES[way], [each.outcomes[way] for each in searches])
        for way in CHOICE_TITLES
    ]


def main():
    dev, default = read_dataset(arabic_dev()), build_pool([], [])
    english = read_dataset(data("cqa-ql/SemEval2016-Task3-CQA-QL-train-part2.xml.gz"), "B")
    official = [RunFile.read(str(file)) for file in official_runs()]
    rows = [
        *pool_rows("11 official runs", read_gold(data("official-2016/gold.relevancy")), official),
        *pool_rows("Default pool, Arabic dev", dev, default),
        *pool_rows("Default pool, English B train 2", english, default),
        *noise_rows(),
    ]
    header = ["pool", "choice", "in sample", "held out", "lowest to highest", "significant gain"]
    publish("results.md", "held out", Table("MAP (%)", header, rows))


if __name__ == "__main__":
    main()
