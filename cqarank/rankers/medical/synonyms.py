from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats, Ints, look_up, spans
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.bases.topical import TopicalRanker, topical_vectors
from cqarank.rankers.options import option
from cqarank.terminology.tagger import tagged, words_in
from cqarank.text.analysers import analysed
from cqarank.text.reducing import reduced_words
from cqarank.threads import Field, Threads


@dataclass(eq=False, kw_only=True)
class Synonyms(TaggingRanker, TopicalRanker):
    """The share of the query's topical weight that the candidate has only under another name.

    It is what `coverage` misses where the query says Glucophage and the candidate says metformin.
    """

    kind = "synonyms"

    field: Field = option("question", ABOUT_FIELD)

    def _score(self, threads: Threads) -> Floats:
        pairs, (asking, concepts, words) = threads.pairs, self._naming_words(threads)
        if not len(words):
            return np.zeros(len(pairs))
        weights = topical_vectors(threads, self.weights_, "query", self.focus)[asking, words] ** 2
        # An entry for each such word of a query, with each of that query's candidates.
        entry = np.repeat(np.arange(len(words)), pairs.sizes[asking])
        pair = spans(pairs.offsets[asking], pairs.sizes[asking])
        named, offered = tagged(threads, self.lexicon_, self.field), self._tokens(threads)[1].bags
        mentioned = np.sort(named.rows.astype(np.int64) << 32 | named.concepts)
        has_concept, _ = look_up(mentioned, pair << 32 | concepts[entry])
        has_word, _ = look_up(offered.rows << 32 | offered.words, pair << 32 | words[entry])
        return np.bincount(pair, weights[entry] * (has_concept & ~has_word), len(pairs)) * 1.0

    def _naming_words(self, threads: Threads) -> tuple[Ints, Ints, Ints]:
        """List the queries' distinct words that are part of a term: (query, concept, word id)."""
        found, written = tagged(threads, self.lexicon_, "query"), words_in(threads, "query")
        ids = written.ids[spans(written.offsets[found.rows] + found.starts, found.lengths)]
        stems = reduced_words([written.vocabulary[n] for n in ids], self.analyser, threads.language)
        text = analysed(threads, self.analyser)
        numbers = {text.vocabulary[n]: n for n in text.queries.ids.tolist()}
        asking, concepts = (np.repeat(each, found.lengths) for each in (found.rows, found.concepts))
        concept_of = {
            (row, numbers[stem]): concept
            for row, concept, stem in zip(asking.tolist(), concepts.tolist(), stems, strict=True)
            if stem in numbers
        }
        rows, words = np.array(list(concept_of), np.int64).reshape(-1, 2).T
        return rows, np.array(list(concept_of.values()), np.int64), words
