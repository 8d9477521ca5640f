"""The types of what `update`, `feedback`, `check` and `duplicates` return. Each is a plain dict."""

from typing_extensions import TypedDict


class UpdateCounts(TypedDict):
    """What `update` did.

    Attributes:
        added: How many posts are new.
        replaced: How many posts were changed.
        unchanged: How many posts were sent just as the index has them, and so were not written.
        deleted: How many posts were erased.
        posts: How many posts the index holds now.
    """

    added: int
    replaced: int
    unchanged: int
    deleted: int
    posts: int


class FeedbackCounts(TypedDict):
    """What `feedback` did.

    Attributes:
        recorded: How many verdicts are new or changed.
        unchanged: How many rows repeat a verdict that the index has already.
        skipped: How many rows name a post that the index lacks.
        erased: How many verdicts were erased.
        verdicts: How many verdicts the index holds now.
    """

    recorded: int
    unchanged: int
    skipped: int
    erased: int
    verdicts: int


class Measure(TypedDict):
    """How often an index found the right post, for one kind of test question.

    Attributes:
        proxy: Whether the questions only stand in for real labels.
        questions: How many questions were asked.
        among: How many posts were searched.
        first: The share of the questions whose right post came first.
        first_five: The share whose right post came among the first five.
        mrr: The mean reciprocal rank of the right post, within the first ten.
        margin: Half the width of the 95% confidence interval of `mrr`.
    """

    proxy: bool
    questions: int
    among: int
    first: float
    first_five: float
    mrr: float
    margin: float


class Fault(TypedDict):
    """Something that is visibly wrong with an index.

    Attributes:
        kind: One of "columns", "markup", "language" and "answers".
        message: What is wrong, and what to do about it.
    """

    kind: str
    message: str


class CheckResult(TypedDict):
    """What `check` found.

    Attributes:
        posts: How many posts the index holds.
        language: The name of the language in which they were read. "Arabic" stands for Arabic
            together with any English.
        figure: The `mrr` of the most trustworthy measure. It is None if nothing could be measured.
        figure_from: The key of that measure in `measures`.
        measures: A `Measure` for each kind of test that the index allows. In "links", closed
            duplicates ask for their originals. In "feedback", questions that users confirmed are
            asked again. In "parts", each post is asked for by its own title or opening.
        faults: What is visibly wrong, each as a `Fault`.
        unlisted_words: Frequent words that no term list has, each with the number of sampled posts
            that use it.
    """

    posts: int
    language: str
    figure: float | None
    figure_from: str | None
    measures: dict[str, Measure]
    faults: list[Fault]
    unlisted_words: dict[str, int]


class DuplicatePair(TypedDict):
    """Two posts that probably ask the same thing.

    Attributes:
        id: The id of the later post.
        duplicate_of: The id of the earlier post, which is the original.
        score: The probability that the two ask the same thing.
        question: The later post's question.
        original_question: The earlier post's question.
        group: A number that is shared by the pairs that have a post in common.
        confirmed: Whether feedback has confirmed that the two are duplicates.
    """

    id: str
    duplicate_of: str
    score: float
    question: str
    original_question: str
    group: int
    confirmed: bool
