from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, Ints, offsets_of, ratio
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import analysed
from cqarank.text.similarity import shared_entries
from cqarank.text.tokens import Tokens
from cqarank.threads import Part, Threads

_WHOLE_SUBJECT = 1 / 3
"""Terms that are this share of a question's content words are all that it is about."""
_GENERATIONS = 8


@dataclass(eq=False, kw_only=True)
class Subject(TaggingRanker):
    """0, or down to -1 for a question about another drug, disease or body part than the query's.

    Short questions that differ only in that look alike by their words. Two texts conflict in a
    category where both name concepts of it, and none is the same as or a kind of the other's. The
    score is minus the geometric mean of the share that those terms have in each text.
    """

    kind = "subject"

    def _score(self, threads: Threads) -> Floats:
        lexicon, thread_of = self.lexicon_, threads.pairs.thread_of
        asked = self._affirmed(threads, "query", len(threads))
        offered = self._affirmed(threads, "question", len(thread_of))
        names, category_of = lexicon.numbered_categories

        def keys(texts: Tokens, entries: Ints, categories: Ints) -> Ints:
            return np.asarray(texts.bags.rows[entries] << 32 | categories)

        agreeing = []
        for query, own in (
            (asked, _with_broader(offered, lexicon)),
            (_with_broader(asked, lexicon), offered),
        ):
            _, shared = shared_entries(query, own, thread_of)
            agreeing.append(keys(own, shared, category_of[own.bags.words[shared]]))
        queries, questions = (
            Tokens(names, category_of[each.ids], each.offsets) for each in (asked, offered)
        )
        in_query, in_question = shared_entries(queries, questions, thread_of)
        both = keys(questions, in_question, questions.bags.words[in_question])
        conflicting = ~np.isin(both, np.concatenate(agreeing))

        def share(counts: Ints, sizes: Ints) -> Floats:
            return ratio(np.bincount(both >> 32, counts * conflicting, len(sizes)), sizes)

        text = analysed(threads, "light")
        shares = share(queries.bags.counts[in_query], text.queries.sizes[thread_of])
        shares *= share(questions.bags.counts[in_question], text.candidates("question").sizes)
        return 0 - np.minimum(np.sqrt(shares) / _WHOLE_SUBJECT, 1)

    def _affirmed(self, threads: Threads, part: Part, texts: int) -> Tokens:
        mentions = tagged(threads, self.lexicon_, part)
        return mentions.keep(~mentions.negated).as_tokens(self.lexicon_, texts)


def _with_broader(concepts: Tokens, lexicon: Lexicon) -> Tokens:
    lineage = [concepts.bags.words]
    for _ in range(_GENERATIONS):
        broader = lexicon.broader[lineage[-1]]
        lineage.append(np.where(broader < 0, lineage[-1], broader))
    sizes = np.bincount(concepts.bags.rows, minlength=len(concepts)) * len(lineage)
    return Tokens(lexicon.ids, np.column_stack(lineage).ravel(), offsets_of(sizes))
