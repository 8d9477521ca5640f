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
    "bm25": "cqarank.rankers.bm25:Bm25",
    "tfidf": "cqarank.rankers.tfidf:TfIdf",
    "chargram": "cqarank.rankers.chargram:CharGram",
    "topical": "cqarank.rankers.topical:Topical",
    "coverage": "cqarank.rankers.coverage:Coverage",
    "feedback": "cqarank.rankers.feedback:Feedback",
    "length": "cqarank.rankers.length:Length",
    "order": "cqarank.rankers.order:Order",
    "lexical": "cqarank.rankers.lexical:Lexical",
    "lsi": "cqarank.rankers.lsi:Lsi",
    "lda": "cqarank.rankers.lda:Lda",
    "word2vec": "cqarank.rankers.word2vec:Word2Vec",
    "doc2vec": "cqarank.rankers.doc2vec:Doc2Vec",
    "lucene": "cqarank.rankers.lucene:Lucene",
    "terms": "cqarank.rankers.terms:Terms",
    "rules": "cqarank.rankers.rules:Rules",
    "dense": "cqarank.rankers.dense:Dense",
    "cross-encoder": "cqarank.rankers.cross_encoder:CrossEncoder",
    "expansion": "cqarank.rankers.expansion:Expansion",
    "passage": "cqarank.rankers.passage:Passage",
    "qtype": "cqarank.rankers.qtype:QuestionType",
    "entailment": "cqarank.rankers.entailment:Entailment",
    "popularity": "cqarank.rankers.popularity:Popularity",
    "run": "cqarank.rankers.run_file:RunFile",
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
