"""Three lexical tests of whether an answer entails a query's hypotheses, after the BIT system."""

from itertools import chain, pairwise

import numpy as np

from cqarank.arrays import Floats, Ints, offsets_of, spans
from cqarank.rules.hypotheses import hypotheses
from cqarank.rules.model import RuleSet
from cqarank.terminology.synonyms import synonyms
from cqarank.terminology.tagger import tagged
from cqarank.terminology.wordnet import WordNet
from cqarank.text.analysers import Analyser, analysed
from cqarank.text.pair_measures import overlaps
from cqarank.text.passages import sentences
from cqarank.text.similarity import tfidf_cosine
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Thread, Threads

MEASURES = ("word overlap", "cosine", "edit similarity")

_SENTENCE_WORDS = 40
_TESTS_AT_ONCE = 100_000


def entailment_measures(
    threads: Threads,
    rule_set: RuleSet,
    statistics: WordStatistics,
    wordnet: WordNet | None,
    analyser: Analyser,
) -> Floats:
    """An array of pairs x MEASURES, from 0 to 1.

    Each value is the best over all the query's hypotheses and all the answer's sentences.
    """
    claims = hypotheses(threads.queries, rule_set)
    answers = [sentences(answer, _SENTENCE_WORDS) for answer in threads.texts("answer")]
    # Wrapping the texts as the queries of empty threads lets stemming and tagging share one
    # tokenisation.
    texts = Threads(
        tuple(Thread("", text, ()) for text in chain(*claims, *answers)), language=threads.language
    )
    tokens, mentions = analysed(texts, analyser).queries, tagged(texts, rule_set.lexicon, "query")
    implied = synonyms(tokens, mentions, rule_set.lexicon, wordnet, analyser, threads.language)
    idf = statistics.idf(tokens.vocabulary)
    ids = tokens.ids.tolist()
    sequences = [ids[start:end] for start, end in pairwise(tokens.offsets.tolist())]
    tests = _tests(threads, list(map(len, claims)), list(map(len, answers)))
    best = np.zeros((len(answers), len(MEASURES)))
    for start in range(0, tests.shape[1], _TESTS_AT_ONCE):
        pair, claim, sentence = tests[:, start : start + _TESTS_AT_ONCE]
        said = tokens.take(sentence)
        measures = [
            overlaps(tokens, said, claim)[0] + overlaps(tokens, implied.take(sentence), claim)[0],
            tfidf_cosine(tokens, said, claim, idf),
            _edit_similarities(sequences, claim, sentence) * (said.sizes > 0),
        ]
        np.maximum.at(best, pair, np.column_stack(measures))
    return best


def _tests(threads: Threads, claims: list[int], sentences: list[int]) -> Ints:
    """The tests to make, one in each column.

    The rows are the pair, the hypothesis and the sentence.
    """
    pair = np.repeat(np.arange(len(sentences)), sentences)
    thread = threads.pairs.thread_of[pair]
    counts, firsts = np.array(claims, dtype=np.int64)[thread], offsets_of(claims)
    sentence = firsts[-1] + np.arange(len(pair))
    return np.array([pair.repeat(counts), spans(firsts[thread], counts), sentence.repeat(counts)])


def _edit_similarities(sequences: list[list[int]], first: Ints, second: Ints) -> Floats:
    """1 - the token edit distance / the longer one's length."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cpdist

    one, other = ([sequences[row] for row in rows.tolist()] for rows in (first, second))
    similarities: Floats = cpdist(
        one, other, scorer=Levenshtein.normalized_similarity, dtype=np.float64
    )
    return similarities
