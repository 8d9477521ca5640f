"""What a server has loaded: its system, and any archive and question-type model."""

import zlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cqarank.archive.open_index import Archive
from cqarank.errors import InputError
from cqarank.storage.reading import PathLike
from cqarank.threads import Threads
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.explaining import Explanation, JsonObject, explain
from cqarank.workflows.forum.indexing import load_archive
from cqarank.workflows.ranking import ready_for

if TYPE_CHECKING:
    from cqarank.qtypes.model import TypeModel


class NotServedError(InputError):
    """The server was started without what this request needs."""


@dataclass(frozen=True)
class Service:
    workspace: Workspace
    archive: Archive | None = None
    type_model: "TypeModel | None" = None
    reranks_posts: bool = False
    """Whether the system scores the archive's posts, in place of the index's own model."""
    visitor_filter: tuple[str, ...] = ()
    """The conditions that a post must meet to be seen by a visitor, who has no token."""

    @staticmethod
    def open(
        workspace: Workspace,
        index: PathLike | None,
        qtype: PathLike | None,
        reranks_posts: bool = False,
        visitor_filter: tuple[str, ...] = (),
    ) -> "Service":
        archive = load_archive(index) if index else None
        if not qtype:
            return Service(workspace, archive, None, reranks_posts, visitor_filter)
        from cqarank.workflows.question_types import load_type_model

        return Service(workspace, archive, load_type_model(qtype), reranks_posts, visitor_filter)

    def health(self) -> JsonObject:
        return {
            "status": "ok",
            "system": self.workspace.system.kind,
            "trained": self.workspace.system.trained_,
            "archive": None if self.archive is None else len(self.archive),
            "revision": None if self.archive is None else _revision(self.archive),
            "qtype": self.type_model is not None,
        }

    def explanation(self, threads: Threads) -> Explanation:
        space = self.workspace
        system = ready_for(space.system, threads)
        return explain(system, threads, space.rules, space.lexicons, space.encoding)

    def served_archive(self) -> Archive:
        if self.archive is None:
            raise NotServedError("there is no archive; run `index`, and serve with --index DIR")
        return self.archive


def _revision(archive: Archive) -> str:
    """A checksum that changes whenever any post does."""
    with archive.current().reading() as snapshot:
        return f"{zlib.crc32(repr(list(snapshot.blocks)).encode()):08x}"
