"""The bodies that the API accepts. Each model checks a request, and describes it in /docs."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    FiniteFloat,
    ModelWrapValidatorHandler,
    PlainValidator,
    SkipValidation,
    StrictBool,
    Tag,
    model_validator,
)

from cqarank import limits
from cqarank.errors import suggest
from cqarank.formats.entries import Entry
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.tabular.values import cell_text
from cqarank.workflows.forum import duplicates
from cqarank.workflows.forum.asker import TOP

REQUEST = "the request"


def _as_text(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("must be a string or a number")
    return cell_text(value)


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value != "" else []


def _as_conditions(value: object) -> object:
    if isinstance(value, dict) or all(isinstance(each, str) for each in _as_list(value)):
        return value or []
    raise ValueError('must be an object, or a list such as ["votes>=3"]')


Text = Annotated[str, BeforeValidator(_as_text)]
Id = Annotated[str, BeforeValidator(lambda id: _as_text(id).strip(), str | int)]
Ids = Annotated[list[Id], BeforeValidator(_as_list)]
Row = dict[str, Any]
"""Never a string, which the workflows would open as a file or a database."""


class Request(BaseModel):
    """Field names match in any letter case, and null in an optional field means its default."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _match_names(cls, body: object) -> object:
        if not isinstance(body, dict):
            return body
        matched, fields = {}, cls.__pydantic_fields__
        for key, value in body.items():
            if (name := key.strip().lower()) in fields:
                if value is not None or fields[name].is_required():
                    matched[name] = value
            elif cls.model_config["extra"] == "forbid":
                remedy = suggest(name[:50], fields)
                raise ValueError(f"has the unknown field {key[:50]!r}; {remedy}")
        return matched


class Candidate(Request):
    id: SkipValidation[str | int]
    question: SkipValidation[str]
    answer: SkipValidation[str] = ""
    position: SkipValidation[int | None] = None
    """The rank that the search engine gave it. The order of the list is never read as a rank."""
    rank: SkipValidation[int | None] = None
    """Another name for `position`."""
    votes: SkipValidation[float | None] = None
    accepted: SkipValidation[bool | None] = None
    by_asker: SkipValidation[bool | None] = None
    """Whether the person who asked the query also wrote this candidate."""
    facts: SkipValidation[dict[str, float | bool] | None] = None
    """Your own numbers about it, by name. A model weighs those that it was trained with."""
    label: SkipValidation[bool | str | None] = None
    """It is accepted so that you can send a labelled thread. The ranking never reads it."""
    weight: SkipValidation[float | None] = None
    """The label's weight, which the ranking never reads either."""


class Thread(Request):
    """A query and its candidates, as on one line of a JSON Lines file."""

    id: SkipValidation[str | int] = "1"
    """The reply repeats it."""
    query: SkipValidation[str]
    candidates: list[Candidate] = Field(
        json_schema_extra={"maxItems": limits.CANDIDATES_PER_THREAD}
    )
    _body: Row

    @model_validator(mode="wrap")
    @classmethod
    def _keep_body(cls, body: Row, check: ModelWrapValidatorHandler[Self]) -> Self:
        thread = check(body)
        thread._body = body
        return thread

    def entry(self) -> Entry:
        """The model has checked only the names. The reader of JSON Lines checks the values."""
        return parse_thread(self._body | {"id": self.id}, REQUEST)


class _OtherService(Request):
    """The clients of other services send fields that mean nothing here, such as `model`."""

    model_config = ConfigDict(extra="ignore")

    query: Text
    top_n: int | None = Field(default=None, ge=1)
    """How many results to return. All are returned by default."""
    top_k: int | None = Field(default=None, ge=1)
    """Another name for `top_n`."""
    rank_fields: list[Text] = Field(default=[], max_length=100)
    """The keys to read in place of `text`, where the documents are objects."""
    raw_scores: bool = False
    """Return the system's own scores, which may lie outside 0 to 1."""


Document = Annotated[
    str | Row,
    PlainValidator(lambda each: each if isinstance(each, dict) else _as_text(each), str | Row),
]


class Documents(_OtherService):
    """The request of Cohere and Jina."""

    documents: list[Document]
    """Each is a string, an object with `text`, or an object with `question` and `answer`."""
    return_documents: bool = False
    """Repeat each document in its result."""


class Texts(_OtherService):
    """The request of Text Embeddings Inference."""

    texts: list[Document]
    return_text: bool = False
    """Repeat each text in its result."""


def _form_of(body: object) -> str:
    keys = body if isinstance(body, dict) and "candidates" not in body else ()
    return "Texts" if "texts" in keys else "Documents" if "documents" in keys else "Thread"


AnyRerank = Annotated[
    Annotated[Thread, Tag("Thread")]
    | Annotated[Texts, Tag("Texts")]
    | Annotated[Documents, Tag("Documents")],
    Discriminator(_form_of),
]


class Question(Request):
    model_config = ConfigDict(str_strip_whitespace=True)

    question: Annotated[
        str, Field(min_length=1, max_length=limits.TEXT_CHARACTERS), BeforeValidator(_as_text)
    ]


class Ask(Request):
    question: Text = ""
    like: Id = ""
    """In place of `question`, the id of a post whose question to ask. That post is left out."""
    partial: StrictBool = False
    """The last word may be unfinished, as in a search box. The reply is then never `answered`."""
    top: int = Field(default=TOP, ge=1, le=limits.CANDIDATES_PER_THREAD)
    """How many posts to return."""
    offset: int = Field(default=0, ge=0)
    """How many posts to skip first, for a later page."""
    min_score: FiniteFloat | None = None
    """Leave out the posts that score lower."""
    where: Annotated[Row | list[str], PlainValidator(_as_conditions, Row | list[str])] = Field(
        default=[]
    )
    """Conditions that all must hold, such as `{"tags": "asthma"}` or `["votes>=3"]`."""
    exclude: Ids = Field(default=[])
    """The ids of posts to leave out."""


class Update(Request):
    posts: list[Row] = Field(default=[])
    """Rows with the index's columns as keys. A row with no text changes only the fields it has."""
    delete: Ids = Field(default=[])
    """The ids of posts to erase."""


class Duplicates(Request):
    top: int = Field(default=duplicates.TOP, ge=1)
    """The most pairs to list."""
    least: float = Field(default=duplicates.LEAST, ge=0, le=1)
    """The lowest probability to list."""


class FeedbackRow(Request):
    post: Id | None = None
    """The id of the post that was shown."""
    helpful: SkipValidation[bool | None] = None
    question: Text | None = None
    """What the reader asked."""
    like: Id | None = None
    """In place of `question`, the id of the post that asked it."""
    user: Id | None = None
    """Who gave the feedback. Only a hash of this is stored."""


class Feedback(Request):
    feedback: list[FeedbackRow]
    erase: StrictBool = False
    """Record nothing, and erase all the stored feedback that matches a row."""
