"""The tables that `tune` and `ablate` show."""

from cqarank.errors import plural, some
from cqarank.evaluation.significance import SIGNIFICANCE
from cqarank.rankers.options import format_value
from cqarank.reports.evaluation import title_of
from cqarank.reports.tables import Table, p_value, percent, percent_range
from cqarank.workflows.ablating import WHOLE, Ablation, Variant
from cqarank.workflows.tuning import Tuning

TOP = 10


def tuning_tables(tuning: Tuning, top: int = TOP) -> list[Table]:
    objective, title = tuning.objective, title_of(tuning.objective)
    rows = [
        [*map(_shown, options.values()), percent(value)] for options, value in tuning.trials[:top]
    ]
    tried = plural(len(tuning.trials), "setting")
    heading = f"The best of {tried} of {tuning.ranker.label}, in sample (%)"
    given, best, held_out = (
        percent(each.results.metric(objective))
        for each in (tuning.given, tuning.best, tuning.held_out)
    )
    before, after = (percent_range(e.intervals[objective]) for e in (tuning.given, tuning.held_out))
    verdict = "beats" if tuning.gain > 0 and tuning.p < SIGNIFICANCE else "does not beat"
    return [
        Table(heading, [*tuning.options, title], rows),
        Table(
            f"{title} when each of {len(tuning.by_fold)} folds is held out of the choice (%)",
            ["ranker", "in sample", "held out", "95% interval", "gain", "p"],
            [
                ["as given", given, given, before, "", ""],
                ["tuned", best, held_out, after, _points(tuning.gain), p_value(tuning.p)],
            ],
            f"Tuning {verdict} the given options significantly.\n"
            "Expect the held-out figure on new queries.",
        ),
    ]


def ablation_tables(ablation: Ablation) -> list[Table]:
    whole = ablation.whole.results
    rows = [[WHOLE, *(c for m in ablation.metrics for c in (percent(whole.metric(m)), "", ""))]]
    for variant in ablation.variants:
        rows.append([variant.scored.name])
        for test in variant.tests:
            figure = percent(variant.scored.results.metric(test.metric))
            rows[-1] += [figure, _points(test.difference), p_value(test.corrected_p)]
    header = [title for m in ablation.metrics for title in (title_of(m), "gain", "Holm p")]
    lines = [_verdict(v) for v in ablation.variants if v.significant or v.change == "with"]
    if ablation.unused:
        lines.append(f"Not used on this input: {some(ablation.unused)}.")
    how = f", cross-validated in {ablation.folds} folds" if ablation.folds else ""
    title = f"Paired randomisation tests against the whole system{how} (%)"
    note = "\n".join(lines) or "No member's removal makes a significant difference."
    return [Table(title, ["system", *header], rows, note)]


def _verdict(variant: Variant) -> str:
    test = variant.tests[0]
    if not variant.significant:
        return f"{variant.member} does not change {title_of(test.metric)} significantly."
    helps = (test.difference > 0) == (variant.change == "with")
    effect = "raises" if helps else "lowers"
    return f"{variant.member} {effect} {title_of(test.metric)} significantly."


def _points(gain: float) -> str:
    return f"{100 * gain:+.2f}"


def _shown(value: object) -> str:
    return " ".join(map(format_value, value if isinstance(value, tuple) else [value]))
