"""What the rankers that read users' text files share."""

from dataclasses import dataclass

from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.storage.encodings import with_main


@dataclass(eq=False, kw_only=True)
class FileRanker(Ranker):
    encoding: tuple[str, ...] = option((), "NAME for all of this ranker's files, or FILE=NAME")

    @property
    def encodings(self) -> tuple[str, ...]:
        return with_main(self.encoding, *self.input_files())
