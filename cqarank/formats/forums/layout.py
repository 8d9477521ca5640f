"""How a forum's export was read. An index keeps this, and reads later changes in the same way."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Layout:
    titles: dict[str, str] = field(default_factory=dict)
    """The user's own title for each role, from `--column`."""
    task: str | None = None
    """The subtask of an English SemEval file."""
    fields: tuple[str, ...] = ()
    """The titles of the columns that have no role, and are kept for conditions."""
    unread: tuple[str, ...] = ()
    """The titles of the columns of which nothing is kept."""
    recorded: bool = True
    """False for an index of an earlier release, which did not record how it was read."""
