"""The replies that only the server has, for /docs. A test holds real replies to these types."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cqarank.workflows.forum.results import DuplicatePair


class Refusal(TypedDict):
    detail: str
    """The cause and the remedy."""


class RankedCandidate(TypedDict):
    id: str
    score: float
    """Higher is better. With the presets `fast` and `best`, it is a probability."""
    relevant: bool


class Ranking(TypedDict):
    id: str
    candidates: list[RankedCandidate]
    """Best first."""


class RankedDocument(TypedDict):
    index: int
    """Its place in the request, counted from 0."""
    relevance_score: float
    """From 0 to 1. With the presets `fast` and `best`, it is a probability."""
    document: NotRequired[dict[str, object]]


class RankedDocuments(TypedDict):
    results: list[RankedDocument]
    """Best first."""


class RankedText(TypedDict):
    index: int
    score: float
    text: NotRequired[str]


class Span(TypedDict):
    field: Literal["query", "question", "answer"]
    start: int
    end: int


class FoundTerm(Span):
    concept: str
    category: str
    text: str
    negated: bool
    shared: bool
    """Whether the concept is both in the query and in a candidate."""


class FiredRule(Span):
    id: str
    type: str
    kind: Literal["question", "answer"]


class MemberScore(TypedDict):
    score: float | None
    contribution: float


class ExplainedCandidate(RankedCandidate):
    rank: int
    question: str
    answer: str
    members: dict[str, MemberScore]
    """Each ranker's own score, and how much it contributed."""
    terms: list[FoundTerm]
    rules: list[FiredRule]
    differs: list[list[str]]
    """Its conflicts with the query, each as `[asked, offered]`."""


class Explanation(TypedDict):
    id: str
    query: str
    terms: list[FoundTerm]
    rules: list[FiredRule]
    candidates: list[ExplainedCandidate]
    """Best first."""


class Prediction(TypedDict):
    labels: list[str]
    """The likeliest comes first."""
    types: list[str]
    """The finer types below the label."""
    probabilities: dict[str, float]
    """The probability of every label."""


class DuplicatePairs(TypedDict):
    duplicates: list[DuplicatePair]
    """Best first."""
    groups: list[dict[str, object]]
    """The same pairs in groups. Each has its number as `group`, its `posts` and its `pairs`."""


class Health(TypedDict):
    status: Literal["ok"]
    system: str
    """The kind of ranker or combiner that is served."""
    trained: bool
    """Whether it is a saved model."""
    archive: int | None
    """How many posts `/ask` searches."""
    revision: str | None
    """It changes whenever one of those posts does."""
    qtype: bool
    """Whether `/qtype` is served."""


class Info(TypedDict):
    model_id: str
    model_type: dict[str, object]
    """Its one key is `reranker`."""
    max_client_batch_size: int
    """The most texts in a request."""
    max_input_length: int
    """The most characters in a text."""
