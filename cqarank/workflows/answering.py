"""What a thread's answers say: the treatments, causes and other values that they name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from cqarank.rankers.base import Ranker
from cqarank.rankers.medical.passage import Passage
from cqarank.rules.evidence import fired_in, types_of
from cqarank.rules.model import RuleSet
from cqarank.rules.values import Filler, Method, Slot, SlotFilling
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import in_language, language_of
from cqarank.text.linguistic.measures import without_cutting_quantities
from cqarank.threads import Part, Run, Threads
from cqarank.workflows.explaining import rule_set_of
from cqarank.workflows.ranking import ready_for


@dataclass(frozen=True)
class Citation:
    """Where an answer names a value. `text` is the answer's [start:end]."""

    candidate: str
    text: str
    start: int
    end: int
    method: Method
    confidence: float


@dataclass(frozen=True)
class NamedValue:
    type: str
    slot: str
    text: str
    concept: str | None
    score: float
    """The sum, over the answers that name it, of confidence / the answer's rank."""
    sources: list[Citation]


@dataclass(frozen=True)
class ThreadAnswers:
    id: str
    query: str
    types: list[str]
    best_candidate: str | None
    """The first relevant candidate. Where none is relevant, it is None and there are no values."""
    best_passage: str
    values: list[NamedValue]
    """The values, grouped by slot, with the best of each slot first."""


def thread_answers(
    system: Ranker,
    threads: Threads,
    *,
    rules: PathLike | None = None,
    lexicon: Sequence[PathLike] = (),
    encoding: Encodings = None,
    top: int = 5,
    all_slots: bool = False,
) -> list[ThreadAnswers]:
    """What the relevant answers of each thread name, with one result for each of `threads`.

    `system` ranks the candidates and decides which are relevant. The folder of `rules` and the term
    lists of `lexicon`, read in `encoding`, serve where it has none of its own. Each slot gets its
    `top` values. The slots are those of the query's types, or all if the query has no type or
    `all_slots` is set. A file that cannot be read, or a system that needs training, raises
    `InputError`.
    """
    system = ready_for(system, threads)
    run, rule_set = system.score(threads), rule_set_of(system, rules, lexicon, encoding)
    threads = in_language(threads, system.text_language_)
    threads = in_language(_relevant(threads, run), language_of(threads))
    ranks = [rank for thread in threads for rank in range(1, len(thread.candidates) + 1)]
    asked = types_of(fired_in(threads, rule_set, "query"), rule_set).T.tolist()
    found = _fillers_by_thread(threads, rule_set)
    results = []
    for number, (thread, best) in enumerate(zip(threads, _best(threads), strict=True)):
        types = list(compress(rule_set.type_names, asked[number]))
        slots = [
            _ranked(fillers, ranks, threads, top)
            for slot, fillers in found[number].items()
            if all_slots or not types or slot.type in types
        ]
        slots.sort(key=lambda values: (values[0].type not in types, -values[0].score))
        values = [value for each in slots for value in each]
        results.append(ThreadAnswers(thread.id, thread.query, types, *best, values))
    return results


def _fillers_by_thread(threads: Threads, rule_set: RuleSet) -> list[dict[Slot, list[Filler]]]:
    """Collect each thread's slot values.

    A concept that the query or the answer's own question names is left out, since it is the topic.
    """

    def topics(part: Part) -> set[tuple[int, str]]:
        found = tagged(threads, rule_set.lexicon, part)
        concepts = (rule_set.lexicon.ids[concept] for concept in found.concepts.tolist())
        return set(zip(found.rows.tolist(), concepts, strict=True))

    of_queries, of_questions = topics("query"), topics("question")
    thread_of = threads.pairs.thread_of.tolist()
    found: list[dict[Slot, list[Filler]]] = [defaultdict(list) for _ in threads]
    for filler in SlotFilling(threads, rule_set).fillers():
        thread, concept = thread_of[filler.row], filler.concept
        if (thread, concept) not in of_queries and (filler.row, concept) not in of_questions:
            found[thread][filler.slot].append(filler)
    return found


def _ranked(
    fillers: list[Filler], ranks: list[int], threads: Threads, top: int
) -> list[NamedValue]:
    """Rank a slot's values. An answer votes once for a value, however often it repeats it."""

    def vote_weight(filler: Filler) -> float:
        return filler.confidence / ranks[filler.row]

    votes: dict[str, dict[int, Filler]] = defaultdict(dict)
    for filler in sorted(fillers, key=vote_weight, reverse=True):
        votes[filler.key].setdefault(filler.row, filler)
    scores = {key: sum(map(vote_weight, voters.values())) for key, voters in votes.items()}
    values = []
    for key in sorted(scores, key=lambda key: -scores[key])[:top]:
        first, *_ = voters = list(votes[key].values())
        sources = [_source(filler, threads) for filler in voters]
        values.append(NamedValue(*first.slot, sources[0].text, first.concept, scores[key], sources))
    return values


def _source(filler: Filler, threads: Threads) -> Citation:
    candidate, start, end = threads.candidates[filler.row], filler.start, filler.end
    text = candidate.answer[start:end]
    return Citation(candidate.id, text, start, end, filler.method, filler.confidence)


def _relevant(threads: Threads, run: Run) -> Threads:
    """The threads with only their relevant candidates, best first."""
    order = run.pairs.best_first(run.scores)
    kept = (order[rows][run.decisions[order[rows]]].tolist() for rows in run.pairs.slices())
    items = tuple(
        thread._replace(candidates=tuple(threads.candidates[row] for row in rows))
        for thread, rows in zip(threads, kept, strict=True)
    )
    return Threads(items, language=threads.language)


def _best(threads: Threads) -> Iterator[tuple[str | None, str]]:
    """Each thread's first candidate, and the best passage of its answer."""
    items = tuple(thread._replace(candidates=thread.candidates[:1]) for thread in threads)
    firsts = Threads(items, language=threads.language)
    passages = iter(Passage(field="answer").fit(firsts).best_passages(firsts))
    for thread in firsts:
        if not thread.candidates:
            yield None, ""
            continue
        (best,), passage = thread.candidates, next(passages)
        start = best.answer.index(passage)
        start, end = without_cutting_quantities(best.answer, start, start + len(passage))
        yield best.id, best.answer[start:end]
