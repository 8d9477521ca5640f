"""What the words in a search's report mean, for a reader who has not seen the manual."""

from cqarank.reports.tables import Table
from cqarank.search.findings import Findings

_ALWAYS = {
    "member": "A ranker or a run that may be part of a combination.",
    "combination": "A subset of the members, with settings that say how they combine.",
    "in sample": "Chosen and scored on the same queries, and so too high.",
    "held out": "Each fold of the queries is scored by the choice that was made on the others.",
    "best": "The combination with the highest figure in sample.",
    "recommended": "An average of the leading subsets. 0.5 x NAME gives that member's weight.",
    "one member": "The best member alone, chosen in the same way.",
    "gain, p": "The held-out lead over one member, and how often luck alone gives such a gap.",
    "adds": "A member's mean gain on joining other members. Each size of subset counts equally.",
    "Shapley": "That mean, with the member's own gain over a random order counted too.",
}
_OF_SCORES = {
    "minmax": "A member's scores within a query are scaled to run from 0 to 1.",
    "zscore": "A member's scores become standard deviations from their query's mean.",
    "rank": "A member's scores within a query become 1 for the best of n, and 1/n less a place.",
    "ave": "A pair's score is the mean of the members' scaled scores.",
    "max": "As the first setting: a pair's score is the highest of the members' scaled scores.",
    "mnz": "The sum of the scaled scores, times the number of members that retrieved the pair.",
    "rrf": "The sum of 1 / (60 + rank) over the members.",
    "borda": "The sum of n + 1 - rank, where the member retrieved n pairs.",
}
_OF_VOTES = {
    "none": "Each member votes true or false by its own decision.",
    "local 0.6": "A member votes true from that score up, scaled from 0 to 1 within the query.",
    "global 0.6": "The same, with the scores scaled over all the queries.",
    "max, voting, coincidence": "As the last setting: true on any vote, on most, or on all.",
}


def terms_table(findings: Findings) -> Table:
    """The glossary. Of the settings, it explains only those that this search tried."""
    plan, grid = findings.plan, findings.sweep.packed.grid
    terms = _ALWAYS | {name: _OF_SCORES[name] for name in (plan.scaling, *grid.scorings)}
    terms |= _OF_VOTES if grid.votes else {}
    if plan.learn_weights:
        terms["learned"] = "The members' weights are learned from the labels."
    if plan.tune_threshold:
        terms["tuned"] = "A pair is true above a cut of its score, chosen on the labels."
    return Table("Terms", ["term", "meaning"], [list(each) for each in terms.items()])
