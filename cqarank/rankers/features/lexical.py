from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqarank.arrays import Bools, Floats, sigmoid
from cqarank.rankers.base import Ranker, fitted, per_fit
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.text import ABOUT_ANALYSER
from cqarank.rankers.medical.terms import Terms
from cqarank.rankers.options import option
from cqarank.rankers.words.bm25 import Bm25
from cqarank.rankers.words.chargram import CharGram
from cqarank.rankers.words.tfidf import TfIdf
from cqarank.terminology.tagger import tagged
from cqarank.terminology.wordnet import WordNet
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, analysed
from cqarank.text.pair_measures import (
    alignments,
    centrality,
    distinct,
    ngrams,
    overlaps,
)
from cqarank.text.statistics import WordStatistics
from cqarank.text.tokens import Tokens
from cqarank.threads import Labels, Part, Threads

Features = Iterator[tuple[str, Floats]]

_UNITS = {
    "word": "words",
    "lemma": "lemmas",
    "light": "stems",
    "stem": "stems",
    "camel": "camel lemmas",
}
_CLIP = 6
"""Features are clipped at this many standard deviations, so no outlier outweighs the rest."""


@dataclass(eq=False, kw_only=True)
class Lexical(TaggingRanker):
    """Logistic regression on shallow, vectorial and medical features. It needs labels.

    Each feature enters twice. Its difference from the thread's mean ranks the candidates, and that
    mean tells how many of them are relevant. The score is the probability of being relevant.
    """

    kind = "lexical"

    analyser: Analyser = option(DEFAULT_ANALYSER, ABOUT_ANALYSER)
    wordnet: tuple[Path, ...] = option((), "A WN-LMF file, for overlaps of synsets; repeat")
    c: float = option(0.01, "Inverse strength of the L2 penalty", 1e-6, 1e6)

    similarities_: dict[str, Ranker] = fitted()
    terms_: Terms = fitted()
    statistics_: WordStatistics = fitted()
    wordnet_: WordNet | None = fitted()
    means_: Floats = fitted()
    scales_: Floats = fitted()
    weights_: dict[str, float] = fitted()
    intercept_: float = fitted()

    @property
    def supervised(self) -> bool:
        return True

    @property
    def analysers(self) -> list[Analyser]:
        return [self.analyser]

    def features(self, threads: Threads) -> dict[str, Floats]:
        """Each feature's value for every pair, before any scaling."""
        return dict(self._features(self._text(threads)))

    def learned_weights(self) -> dict[str, float]:
        return self.weights()

    def weights(self) -> dict[str, float]:
        """What one standard deviation of each feature adds to the log odds."""
        return self.weights_ | {"intercept": self.intercept_}

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.wordnet_ = (
            WordNet.read(self.wordnet, self.analyser, threads.language) if self.wordnet else None
        )
        self.terms_ = Terms(lexicon=self.lexicon, encoding=self.encodings).fit(threads)
        self.statistics_ = WordStatistics.count(analysed(threads, self.analyser).candidates("both"))
        similarities = {
            "bm25, question": Bm25(field="question", analyser=self.analyser),
            "bm25, both": Bm25(field="both", analyser=self.analyser),
            "word cosine, question": TfIdf(field="question", analyser=self.analyser),
            "word cosine, answer": TfIdf(field="answer", analyser=self.analyser),
            "letter n-gram cosine, question": CharGram(field="question"),
            "letter n-gram cosine, answer": CharGram(field="answer"),
        }
        self.similarities_ = {name: ranker.fit(threads) for name, ranker in similarities.items()}

    def _learn(self, threads: Threads, labels: Labels) -> None:
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

        names, table = self._table(threads)
        known = table[labels.known]
        self.means_, spread = known.mean(axis=0), known.std(axis=0)
        self.scales_ = np.where(spread > 1e-9, spread, 1)
        model = LogisticRegression(C=self.c, solver="newton-cholesky", tol=1e-8)
        with threadpool_limits(1, "blas"):
            targets, confidences = labels.relevant[labels.known], labels.weights[labels.known]
            model.fit(self._standardised(known), targets, sample_weight=confidences)
        self.weights_ = dict(zip(names, model.coef_[0].tolist(), strict=True))
        self.intercept_ = float(model.intercept_[0])

    def _score(self, threads: Threads) -> Floats:
        names, table = self._table(threads)
        terms = self._standardised(table) * [self.weights_[name] for name in names]
        return sigmoid(terms.sum(axis=1) + self.intercept_)

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return scores > 0.5

    def _standardised(self, table: Floats) -> Floats:
        return np.clip((table - self.means_) / self.scales_, -_CLIP, _CLIP)

    @per_fit
    def _table(self, threads: Threads) -> tuple[list[str], Floats]:
        columns: dict[str, Floats] = {}
        for name, values in self._features(threads):
            mean = threads.pairs.mean(values)
            columns |= {name: values - mean, f"{name} (thread's mean)": mean}
        return list(columns), np.column_stack(list(columns.values()))

    def _features(self, threads: Threads) -> Features:
        families = {"shallow": self._shallow, "vectorial": self._vectorial, "domain": self._domain}
        for family, measure in families.items():
            yield from ((f"{family}: {name}", values) for name, values in measure(threads))

    def _shallow(self, threads: Threads) -> Features:
        thread_of, text = threads.pairs.thread_of, analysed(threads, self.analyser)
        queries, questions = text.queries, text.candidates("question")
        answers = text.candidates("answer")
        units = {
            "bigrams": ngrams(queries, questions, 2),
            "trigrams": ngrams(queries, questions, 3),
        }
        analysers: tuple[Analyser, ...] = ("word", "lemma", self.analyser)
        for analyser in analysers:
            reduced = analysed(threads, analyser)
            units[_UNITS[analyser]] = reduced.queries, reduced.candidates("question")
        if self.wordnet_:
            units["synsets"] = self.wordnet_.synsets(queries), self.wordnet_.synsets(questions)
        for unit, (asked, offered) in units.items():
            of_query, of_question = overlaps(asked, offered, thread_of)
            yield f"query's {unit} in the question", of_query
            yield f"question's {unit} in the query", of_question
        in_answer, _ = overlaps(queries, answers, thread_of)
        yield f"query's {_UNITS[self.analyser]} in the answer", in_answer
        yield from alignments(queries, questions, thread_of).items()
        query_length = np.log1p(queries.sizes)[thread_of]
        question_length = np.log1p(questions.sizes)
        yield "question's log length", question_length
        yield "answer's log length", np.log1p(answers.sizes)
        yield "gap in log length", np.abs(query_length - question_length)

    def _vectorial(self, threads: Threads) -> Features:
        for name, ranker in self.similarities_.items():
            scores = ranker.score(threads).scores
            yield name, np.log1p(scores) if isinstance(ranker, Bm25) else scores
        candidates = analysed(threads, self.analyser).candidates("both")
        idf = self.statistics_.idf(candidates.vocabulary)
        yield (
            "cosine with the other candidates",
            centrality(candidates, threads.pairs.thread_of, idf),
        )

    def _domain(self, threads: Threads) -> Features:
        lexicon, thread_of = self.lexicon_, threads.pairs.thread_of

        def concepts(part: Part, category: str) -> Tokens:
            found = tagged(threads, lexicon, part)
            found = found.keep(lexicon.of_category(category)[found.concepts])
            return found.as_tokens(lexicon, len(threads if part == "query" else thread_of))

        yield "concept cosine, question", self.terms_.score(threads).scores
        for category in lexicon.term_categories:
            asked, questions = concepts("query", category), concepts("question", category)
            of_query, _ = overlaps(asked, concepts("both", category), thread_of)
            _, of_question = overlaps(asked, questions, thread_of)
            unasked = distinct(questions) * (1 - of_question)
            yield f"query's {category} terms in the candidate", of_query
            yield f"question's {category} terms not in the query", np.log1p(unasked)
