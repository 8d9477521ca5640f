"""The tables and pages of `tune`, `ablate`, and `crossval` with several seeds."""

from cqarank.errors import plural, some
from cqarank.evaluation.basis import Basis
from cqarank.evaluation.comparing import Comparison
from cqarank.evaluation.spread import Spread
from cqarank.rankers.options import format_value
from cqarank.reports.basis import (
    caveats,
    data_line,
    gap_tables,
    model_caveat,
    verdict_sentence,
    with_notes,
    with_qualified_titles,
)
from cqarank.reports.evaluation import title_of
from cqarank.reports.evaluation_page import intervals_plot
from cqarank.reports.pages import Headline, Page
from cqarank.reports.tables import Table, p_value, percent, percent_range, points
from cqarank.workflows.ablating import WHOLE, Ablation, Variant
from cqarank.workflows.seeds import SeedResults
from cqarank.workflows.tuning import Tuning

TOP = 10


def tuning_tables(tuning: Tuning, top: int = TOP) -> list[Table]:
    objective, title, basis = tuning.objective, title_of(tuning.objective), tuning.basis
    rows = [
        [*map(_shown, options.values()), percent(value)] for options, value in tuning.trials[:top]
    ]
    tried = plural(len(tuning.trials), "setting")
    heading = f"The best of {tried} of {tuning.ranker.label}, in sample (%)"
    given, best, held_out = (
        percent(each.figures[objective]) for each in (tuning.given, tuning.best, tuning.held_out)
    )
    before, after = (percent_range(e.intervals[objective]) for e in (tuning.given, tuning.held_out))
    unseen = Table(
        f"{title} when each of {len(tuning.by_fold)} folds is held out of the choice (%)",
        ["ranker", "in sample", "held out", "95% interval", "gain", "p"],
        [
            ["as given", given, given, before, "", ""],
            ["tuned", best, held_out, after, points(tuning.gain), p_value(tuning.p)],
        ],
        f"{_tuning_verdict(tuning)}\nExpect the held-out figure on new queries.",
    )
    settings = Table(heading, [*tuning.options, title], rows, data_line(basis))
    return with_qualified_titles(
        [settings, with_notes(unseen, data_line(basis), *caveats(basis))], basis
    )


def tuning_page(tuning: Tuning, top: int = TOP) -> Page:
    objective, title, basis = tuning.objective, title_of(tuning.objective), tuning.basis
    given, best, held_out = (
        percent(each.figures[objective]) for each in (tuning.given, tuning.best, tuning.held_out)
    )
    chosen = ", ".join(f"{key}={_shown(value)}" for key, value in tuning.options.items())
    return Page(
        "Tuning",
        _summary(f"The best setting of {tuning.ranker.label} is {chosen}.", basis),
        [*reversed(tuning_tables(tuning, top)), *_gaps(basis)],
        [
            Headline(f"As given: {title}", given),
            Headline(f"Tuned: {title} held out", held_out, f"{best} in sample"),
        ],
        [intervals_plot(objective, [tuning.held_out], [tuning.given], ("tuned", "as given"))],
        verdict="\n".join([*model_caveat(basis), _tuning_verdict(tuning)]),
        leading_tables=1,
        names=[basis.gold, tuning.ranker.label, *basis.zeroed],
    )


def ablation_tables(ablation: Ablation) -> list[Table]:
    whole, basis = ablation.whole.figures, ablation.basis
    rows = [[WHOLE, *(cell for m in ablation.metrics for cell in (percent(whole[m]), "", ""))]]
    for variant in ablation.variants:
        rows.append([variant.scored.name])
        for test in variant.tests:
            figure = percent(variant.scored.figures[test.metric])
            rows[-1] += [figure, points(test.difference), p_value(test.corrected_p)]
    header = [title for m in ablation.metrics for title in (title_of(m), "gain", "Holm p")]
    lines = [data_line(basis), *caveats(basis), *_ablation_verdicts(ablation)]
    if ablation.unused:
        lines.append(f"Not used on this input: {some(ablation.unused)}.")
    how = f", cross-validated in {ablation.folds} folds" if ablation.folds else ""
    title = f"Paired randomisation tests against the whole system{how} (%)"
    return with_qualified_titles([Table(title, ["system", *header], rows, "\n".join(lines))], basis)


def ablation_page(ablation: Ablation) -> Page:
    whole, basis, metrics = ablation.whole, ablation.basis, ablation.metrics
    variants = [variant.scored for variant in ablation.variants]
    return Page(
        "Ablation",
        _summary(f"The whole system has {', '.join(ablation.members)}.", basis),
        [*ablation_tables(ablation), *_gaps(basis)],
        [
            Headline(
                f"The whole system: {title_of(metric)}",
                percent(whole.figures[metric]),
                f"95% interval: {percent_range(whole.intervals[metric])}",
            )
            for metric in metrics[:3]
        ],
        [intervals_plot(metric, variants, [whole], ("variants", WHOLE)) for metric in metrics[:4]],
        verdict="\n".join([*model_caveat(basis), *_ablation_verdicts(ablation)]),
        leading_tables=1,
        names=[basis.gold, *ablation.members, *(each.member for each in ablation.variants)],
    )


def seeds_tables(repeats: SeedResults) -> list[Table]:
    metrics, basis = list(repeats.combined), repeats.basis
    figures = {f"seed {seed}": each for seed, each in repeats.by_seed.items()}
    titles = ("mean", "standard deviation", "lowest", "highest")
    for title, field in zip(titles, Spread._fields, strict=True):
        figures[title] = {m: getattr(spread, field) for m, spread in repeats.spreads.items()}
    figures["all seeds' scores averaged"] = repeats.combined
    rows = [[name, *(percent(each[m]) for m in metrics)] for name, each in figures.items()]
    title = f"{repeats.system} with {plural(len(repeats.by_seed), 'seed')} (%)"
    note = (
        "Expect the mean from one seed. The run holds the averaged scores, and so is an ensemble."
    )
    table = Table(title, ["run", *map(title_of, metrics)], rows, note)
    return with_qualified_titles([with_notes(table, data_line(basis), *caveats(basis))], basis)


def seeds_page(repeats: SeedResults) -> Page:
    basis, spreads = repeats.basis, repeats.spreads
    headlines = [
        Headline(
            f"{title_of(metric)}, the seeds' mean",
            percent(spreads[metric].mean),
            f"from {percent_range((spreads[metric].lowest, spreads[metric].highest))}",
        )
        for metric in ("map", "accuracy", "f1")
    ]
    return Page(
        "Cross-validation",
        _summary(f"{repeats.system}, in {repeats.folds} folds.", basis),
        seeds_tables(repeats),
        headlines,
        verdict="\n".join(model_caveat(basis)),
        names=[basis.gold, repeats.system],
    )


def _summary(lead: str, basis: Basis) -> str:
    return f"{lead} {data_line(basis)}"


def _gaps(basis: Basis) -> list[Table]:
    return gap_tables({"every member": basis.dropped}, basis.zeroed)


def _tuning_verdict(tuning: Tuning) -> str:
    return verdict_sentence("Tuning", tuning.verdict, "the given options")


def _ablation_verdicts(ablation: Ablation) -> list[str]:
    """Every significant difference, on whichever metric, and every test of an addition."""
    removals = [variant for variant in ablation.variants if variant.change == "without"]
    lines = [
        _effect(variant, test)
        for variant in ablation.variants
        for test in variant.tests
        if test.verdict != "unclear" or variant.change == "with"
    ]
    if removals and not any(variant.significant for variant in removals):
        lines.insert(0, "No member's removal makes a significant difference.")
    return lines


def _effect(variant: Variant, test: Comparison) -> str:
    if test.verdict == "unclear":
        effect = "does not change"
    else:
        effect = "raises" if (test.verdict == "better") == (variant.change == "with") else "lowers"
    return f"{variant.member} {effect} {title_of(test.metric)} significantly."


def _shown(value: object) -> str:
    return " ".join(map(format_value, value if isinstance(value, tuple) else [value]))
