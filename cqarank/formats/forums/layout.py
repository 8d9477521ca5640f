"""How a forum's export was read. An index keeps this, and reads later changes in the same way."""

from dataclasses import dataclass, field, replace
from urllib.parse import quote

from cqarank.errors import InputError
from cqarank.formats.forums.posts import Post

NO_COLUMN = "-"
"""The user gives this as a role's title to say that no column has the role."""


@dataclass(frozen=True)
class Layout:
    """The user's options for reading an export, followed by what was found while reading it."""

    titles: dict[str, str] = field(default_factory=dict)
    """The user's own title for each role, from `--column`."""
    task: str | None = None
    """The subtask of an English SemEval file."""
    url: str = ""
    """The address of a post, with {id} in place of its id."""
    chosen_fields: tuple[str, ...] | None = None
    """The titles of the only columns to keep as fields, from `--field`."""
    sql: str = ""
    """The query that gave the rows. The database's address and password are never kept."""
    fields: tuple[str, ...] = ()
    """The names of the columns that have no role, and are kept for conditions."""
    unread: tuple[str, ...] = ()
    """The titles of the columns that were not kept at all."""
    prose: tuple[str, ...] = ()
    """The titles of the columns that hold sentences and yet are not searched."""
    replies: str = ""
    """If each reply has its own row, this role ties it to its question: parent_id or topic_id."""
    reuses_ids: bool = False
    """Whether rows of different topics have the same id."""
    has_answer_type: bool = False
    """Whether some rows have the type `answer`, in which case comments are not answers."""
    numbered: bool = False
    """Whether the rows had no ids, so that a post's id is only its place among them."""
    ids_are_topics: bool = False
    """Whether the rows had no ids, and each post took that of its topic."""
    recorded: bool = True
    """False for an index of an earlier release, which did not record how it was read."""

    def __post_init__(self) -> None:
        if self.url and not (
            "{id}" in self.url and self.url.startswith(("https://", "http://", "/"))
        ):
            example = "https://forum.example/t/{id}"
            raise InputError(f"the url must be a web address that holds {{id}}, like {example}")

    def with_replies_of(self, later: "Layout") -> "Layout":
        """This layout, with what `later` rows showed about how replies are tied to questions."""
        return replace(
            self,
            replies=later.replies,
            reuses_ids=later.reuses_ids,
            has_answer_type=later.has_answer_type,
        )

    def with_url(self, post: Post) -> Post:
        """Give the post an address from the `url` template, unless its row had one."""
        if post.url or not self.url:
            return post
        return post._replace(url=self.url.replace("{id}", quote(post.id, safe="")))
