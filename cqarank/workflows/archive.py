"""Answering from a whole archive: BM25 retrieves the candidates, and a system reranks them."""

from dataclasses import dataclass
from threading import Lock
from typing import Any

from cqarank import limits
from cqarank.archive.retrieval import InvertedIndex
from cqarank.errors import InputError
from cqarank.formats.archives import read_archive
from cqarank.formats.semeval_xml import Task
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.storage.atomic import check_writable
from cqarank.storage.encodings import Encodings
from cqarank.storage.folders import check_destination, load_folder, save_folder
from cqarank.storage.reading import PathLike
from cqarank.storage.strings import Strings
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser
from cqarank.threads import Candidate, Thread, Threads
from cqarank.workflows.ranking import rerank

CANDIDATES, TOP = 30, 10

_WHAT = "search index"
# A neural ranker's tokeniser changes its settings as it works, so threads take turns.
_RERANKING = Lock()


@dataclass(frozen=True, eq=False, repr=False)
class Archive:
    """Question-answer pairs and their index. Nothing alters it, so threads may share one."""

    ids: Strings
    questions: Strings
    answers: Strings
    index: InvertedIndex

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<an archive of {len(self):,} pairs>"

    def retrieve(self, question: str, count: int = CANDIDATES) -> Thread:
        """The question with its nearest pairs, as a forum's search engine would give them."""
        candidates = tuple(
            Candidate(self.ids[row], self.questions[row], self.answers[row], position)
            for position, row in enumerate(self.index.best(question, count).tolist(), 1)
        )
        return Thread("question", question, candidates)


def index_archive(
    source: PathLike,
    folder: PathLike,
    *,
    analyser: Analyser = DEFAULT_ANALYSER,
    task: Task | None = None,
    encoding: Encodings = None,
) -> Archive:
    """Index a file of pairs and save it, replacing any index already in `folder`."""
    check_writable(folder)
    check_destination(folder, _WHAT)
    pairs = read_archive(source, task, encoding)
    index = InvertedIndex.build(map("\n".join, track(pairs.values(), "Indexing")), analyser)
    questions, answers = map(Strings.pack, zip(*pairs.values(), strict=True))
    archive = Archive(Strings.pack(pairs), questions, answers, index)
    save_folder(archive, folder, _WHAT)
    return archive


def load_archive(folder: PathLike) -> Archive:
    """Open a saved index. Nothing in it is ever run as code."""
    return load_folder(Archive, folder, _WHAT)


def ask(
    archive: Archive,
    question: str,
    system: Ranker,
    *,
    candidates: int | None = None,
    top: int = TOP,
) -> dict[str, Any]:
    """The `top` of so many retrieved `candidates`, best first, as plain values."""
    if candidates is None:
        candidates = max(CANDIDATES, top)
    _check(question, candidates, top)
    threads = Threads((archive.retrieve(question, candidates),))
    best = []
    if found := threads.candidates:
        with _RERANKING:
            run = rerank(system, threads)
        best = [
            {
                "id": found[row].id,
                "question": found[row].question,
                "answer": found[row].answer,
                "score": float(run.scores[row]),
                "relevant": bool(run.decisions[row]),
            }
            for row in run.pairs.best_first(run.scores)[:top]
        ]
    return {"question": question, "candidates": best}


def _check(question: str, candidates: int, top: int) -> None:
    if not question.strip():
        raise InputError("the question is empty; write one")
    if len(question) > limits.TEXT_CHARACTERS:
        raise InputError(f"the question is over {limits.TEXT_CHARACTERS:,} characters; shorten it")
    if question.encode(errors="replace").decode() != question:
        raise InputError("the question is not UTF-8 text; check the encoding that it is sent in")
    for name, value in (("top", top), ("candidates", candidates)):
        if not 1 <= value <= limits.CANDIDATES_PER_THREAD:
            raise InputError(f"{name} is {value}; choose 1 to {limits.CANDIDATES_PER_THREAD:,}")
