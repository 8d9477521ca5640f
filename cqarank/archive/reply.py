"""The types of what `ask` returns. At run time each is a plain dict, ready for `json.dumps`."""

from typing import Literal

from typing_extensions import TypedDict


class Link(TypedDict):
    """A link in an answer.

    Attributes:
        text: The words that were linked.
        url: The address, which begins with http or https.
    """

    text: str
    url: str


class Snippet(TypedDict):
    """The passage of about 160 characters that has the most of the asked words.

    Attributes:
        field: Whether it comes from the best "answer" or from the body of the "question".
        text: The passage.
        matches: Where `text` has the asked words, each as `[start, end]` in code points.
    """

    field: Literal["answer", "question"]
    text: str
    matches: list[list[int]]


class OtherAnswer(TypedDict):
    """One of a post's answers, other than the best. What the archive does not give is None.

    Attributes:
        id: The answer's id.
        text: The answer.
        votes: Its votes.
        accepted: Whether the asker accepted it.
        author: Who wrote it.
        licence: The licence under which it was published.
        links: The links in it.
    """

    id: str | None
    text: str
    votes: int | None
    accepted: bool
    author: str | None
    licence: str | None
    links: list[Link]


class FoundPost(TypedDict):
    """A post that `ask` found. Every text is plain text. What the archive does not give is None.

    Attributes:
        id: The post's id.
        question: Its title and its body, with a line break between them.
        answer: Its best answer: the accepted one, or else the most voted, or else the nearest to
            what was asked. It is empty if the post has no answer.
        score: The probability that the post is relevant. If `ask` was given a `system`, it is that
            system's score.
        relevant: Whether the post is worth showing.
        differs: Its conflicts with what was asked, each as `[asked, offered]`.
        title: Its title.
        answer_id: The id of the best answer.
        accepted: Whether the asker accepted the best answer.
        answers: How many answers the post has.
        votes: The question's votes, or else those of its most voted answer.
        created: When it was posted, as an ISO date with or without a time.
        tags: Its tags.
        url: Its address. An address whose scheme is not http or https is given as None.
        author: Who asked the question.
        licence: The licence of the question.
        answer_author: Who wrote the best answer.
        answer_licence: The licence of the best answer.
        links: The links in the best answer.
        other_answers: Up to 20 more answers, best first.
        matches: Where `question` has the asked words, each as `[start, end]` in code points.
        snippet: A passage to show under the title. It is None if the post is only a short question.
    """

    id: str
    question: str
    answer: str
    score: float
    relevant: bool
    differs: list[list[str]]
    title: str | None
    answer_id: str | None
    accepted: bool
    answers: int
    votes: int | None
    created: str | None
    tags: list[str]
    url: str | None
    author: str | None
    licence: str | None
    answer_author: str | None
    answer_licence: str | None
    links: list[Link]
    other_answers: list[OtherAnswer]
    matches: list[list[int]]
    snippet: Snippet | None


class Reply(TypedDict):
    """What `ask` returns.

    Attributes:
        question: The question as it was asked. With `like`, it is that post's question.
        read_as: The question after any correction of its spelling.
        answered: Whether the first post probably asks what was asked.
        on_topic: Whether the forum covers the question's subject.
        candidates: The posts that were found, best first.
    """

    question: str
    read_as: str
    answered: bool
    on_topic: bool
    candidates: list[FoundPost]
