"""The queue in which a moderator confirms or rejects likely duplicates."""

from dataclasses import dataclass

from cqarank.archive.open_index import Archive
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.forum.duplicates import as_groups, duplicates
from cqarank.workflows.forum.feedback import feedback

_SHOWN_GROUPS = 50


@dataclass(frozen=True)
class Decision:
    post: str
    like: str
    same: bool | None
    """Whether the posts are duplicates. None takes an earlier decision back."""

    def save(self, archive: Archive) -> JsonObject:
        """A moderator's decision replaces all earlier feedback on the pair."""
        pair = {"post": self.post, "like": self.like}
        counts = feedback(archive, pair, erase=True)
        if self.same is not None:
            counts = feedback(archive, pair | {"helpful": self.same})
        return dict(counts)


def waiting_groups(archive: Archive) -> JsonObject:
    """The first page of the groups that have an undecided pair, and the number of such groups."""
    groups = as_groups(duplicates(archive))
    waiting = [each for each in groups if not all(pair["confirmed"] for pair in each["pairs"])]
    return {"groups": waiting[:_SHOWN_GROUPS], "waiting": len(waiting)}
