"""Which rankers there are. Each is imported only when it is named, since some are slow to load."""

import pkgutil
from collections.abc import Iterator, Sequence
from typing import Any

from cqarank.errors import InputError, suggest
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import convert_options, split_spec
from cqarank.text.statistics import HashedValues

ENTRY_POINT_GROUP = "cqarank.rankers"

_ATOMIC = {
    "bm25": "cqarank.rankers.words.bm25:Bm25",
    "tfidf": "cqarank.rankers.words.tfidf:TfIdf",
    "chargram": "cqarank.rankers.words.chargram:CharGram",
    "letters": "cqarank.rankers.words.letters:Letters",
    "topical": "cqarank.rankers.words.topical:Topical",
    "coverage": "cqarank.rankers.words.coverage:Coverage",
    "feedback": "cqarank.rankers.words.feedback:Feedback",
    "length": "cqarank.rankers.features.length:Length",
    "fact": "cqarank.rankers.given.fact:Fact",
    "comment": "cqarank.rankers.features.comment:Comment",
    "order": "cqarank.rankers.given.order:Order",
    "lexical": "cqarank.rankers.features.lexical:Lexical",
    "lsi": "cqarank.rankers.latent.lsi:Lsi",
    "lda": "cqarank.rankers.latent.lda:Lda",
    "word2vec": "cqarank.rankers.latent.word2vec:Word2Vec",
    "doc2vec": "cqarank.rankers.latent.doc2vec:Doc2Vec",
    "qa2vec": "cqarank.rankers.latent.qa2vec:Qa2Vec",
    "lucene": "cqarank.rankers.words.lucene:Lucene",
    "terms": "cqarank.rankers.medical.terms:Terms",
    "synonyms": "cqarank.rankers.medical.synonyms:Synonyms",
    "conflict": "cqarank.rankers.medical.conflict:Conflict",
    "rules": "cqarank.rankers.medical.rules:Rules",
    "dense": "cqarank.rankers.neural.dense:Dense",
    "cross-encoder": "cqarank.rankers.neural.cross_encoder:CrossEncoder",
    "expansion": "cqarank.rankers.medical.expansion:Expansion",
    "passage": "cqarank.rankers.medical.passage:Passage",
    "qtype": "cqarank.rankers.medical.qtype:TypeAgreement",
    "entailment": "cqarank.rankers.medical.entailment:Entailment",
    "popularity": "cqarank.rankers.medical.popularity:Popularity",
    "service": "cqarank.rankers.given.service:RerankService",
    "llm": "cqarank.rankers.given.llm:Llm",
    "run": "cqarank.rankers.given.run_file:RunFile",
}
COMBINERS = {
    "cascade": "cqarank.combination.cascade:Cascade",
    "fusion": "cqarank.combination.fusion:Fusion",
    "learned": "cqarank.combination.learned:Learned",
}
_STORED = {
    "trained": "cqarank.rankers.given.trained:Trained",
}


def atomic_kinds() -> list[str]:
    return [*_ATOMIC, *(kind for kind in _plugins() if not ranker_class(kind).combines)]


def installed_class(kind: str) -> type[Ranker] | None:
    """Return the class of a built-in ranker or a plug-in, which any process can import."""
    target = (_ATOMIC | COMBINERS | _STORED).get(kind) or _plugins().get(kind)
    return pkgutil.resolve_name(target) if target else None


def stored_class(kind: str) -> type:
    """The class of a part of a saved model, by the kind that was saved with it."""
    return HashedValues if kind == HashedValues.kind else ranker_class(kind)


def ranker_class(kind: str, others: Sequence[str] = ()) -> type[Ranker]:
    """Return an installed ranker's class, or else one that this program has defined.

    `others` are more names for the error to suggest, such as those of presets.
    """
    if installed := installed_class(kind):
        return installed
    if defined := [cls for cls in _descendants(Ranker) if vars(cls).get("kind") == kind]:
        return defined[-1]
    remedy = suggest(kind, [*atomic_kinds(), *COMBINERS, *others])
    raise InputError(f"unknown ranker {kind!r}; {remedy}")


def parse_spec(spec: str, others: Sequence[str] = ()) -> Ranker:
    """The ranker whose printed name is `spec`."""
    kind, given = split_spec(spec)
    cls = ranker_class(kind, others)
    if kind in _STORED:
        raise InputError(f"{kind} is only a part of saved models; give the model with --model")
    if cls.combines:
        raise InputError(f"{kind} combines other rankers; name it as the combiner of a recipe")
    return cls(**convert_options(cls, given))


def _descendants(cls: Any) -> Iterator[type[Ranker]]:
    for child in cls.__subclasses__():
        yield child
        yield from _descendants(child)


def _plugins() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}
