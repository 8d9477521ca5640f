"""Which rankers there are. Each is imported only when it is named, since some are slow to load."""

from __future__ import annotations

import pkgutil
from typing import TYPE_CHECKING

from cqarank.errors import InputError, suggest
from cqarank.rankers.options import convert_options, split_spec

if TYPE_CHECKING:
    from cqarank.rankers.base import Ranker

ENTRY_POINT_GROUP = "cqarank.rankers"

_ATOMIC = {
    "bm25": "cqarank.rankers.words.bm25:Bm25",
    "tfidf": "cqarank.rankers.words.tfidf:TfIdf",
    "chargram": "cqarank.rankers.words.chargram:CharGram",
    "topical": "cqarank.rankers.words.topical:Topical",
    "coverage": "cqarank.rankers.words.coverage:Coverage",
    "feedback": "cqarank.rankers.words.feedback:Feedback",
    "length": "cqarank.rankers.features.length:Length",
    "order": "cqarank.rankers.given.order:Order",
    "lexical": "cqarank.rankers.features.lexical:Lexical",
    "lsi": "cqarank.rankers.latent.lsi:Lsi",
    "lda": "cqarank.rankers.latent.lda:Lda",
    "word2vec": "cqarank.rankers.latent.word2vec:Word2Vec",
    "doc2vec": "cqarank.rankers.latent.doc2vec:Doc2Vec",
    "lucene": "cqarank.rankers.words.lucene:Lucene",
    "terms": "cqarank.rankers.medical.terms:Terms",
    "rules": "cqarank.rankers.medical.rules:Rules",
    "dense": "cqarank.rankers.neural.dense:Dense",
    "cross-encoder": "cqarank.rankers.neural.cross_encoder:CrossEncoder",
    "expansion": "cqarank.rankers.medical.expansion:Expansion",
    "passage": "cqarank.rankers.medical.passage:Passage",
    "qtype": "cqarank.rankers.medical.qtype:QuestionType",
    "entailment": "cqarank.rankers.medical.entailment:Entailment",
    "popularity": "cqarank.rankers.medical.popularity:Popularity",
    "run": "cqarank.rankers.given.run_file:RunFile",
}
COMBINERS = {
    "fusion": "cqarank.combination.fusion:Fusion",
    "learned": "cqarank.combination.learned:Learned",
}


def atomic_kinds() -> list[str]:
    return list(_ATOMIC | _plugins())


def ranker_class(kind: str) -> type[Ranker]:
    target = (_ATOMIC | COMBINERS).get(kind) or _plugins().get(kind)
    if target is None:
        raise InputError(f"unknown ranker {kind!r}; {suggest(kind, atomic_kinds())}")
    found: type[Ranker] = pkgutil.resolve_name(target)
    return found


def parse_spec(spec: str) -> Ranker:
    """The ranker whose printed name is `spec`."""
    kind, given = split_spec(spec)
    if kind in COMBINERS:
        raise InputError(f"{kind} combines other rankers; name it as the combiner of a recipe")
    cls = ranker_class(kind)
    return cls(**convert_options(cls, given))


def _plugins() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
