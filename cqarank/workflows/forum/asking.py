"""Answering a question from a whole archive."""

from cqarank.archive.reply import Reply
from cqarank.arguments.archives import ArchiveOrFolder, Conditions, Id, Ids, as_archive
from cqarank.errors import InputError
from cqarank.systems.recipes import Members
from cqarank.validation import checked
from cqarank.workflows.forum.asker import TOP, Asker


@checked
def ask(
    archive: ArchiveOrFolder,
    question: str | None = None,
    system: Members | None = None,
    *,
    like: Id | None = None,
    top: int = TOP,
    candidates: int | None = None,
    where: Conditions = (),
    exclude: Ids = (),
    partial: bool = False,
    offset: int = 0,
    min_score: float | None = None,
    within: Conditions = (),
) -> Reply:
    """Find the posts of an archive that best answer a question.

    Args:
        archive: An index's folder, or what `load_archive` gave. To ask many questions, load the
            archive once.
        question: The question. It may be misspelt, or written in HTML.
        system: A system that scores the first `candidates` posts again, as `rerank` takes one. By
            default, the index's own model alone scores them.
        like: The id of a post whose question is asked, in place of `question`. That post is left
            out of the reply.
        top: How many posts to give.
        candidates: How many posts `system` scores. The default is 30, or `top` if that is more.
        where: Conditions that every post must meet. Give one such as "votes>=3", a list of them,
            or a dict such as `{"tags": ["asthma", "allergy"]}`, in which any listed value will do.
        exclude: The id of a post to leave out, or a list of ids.
        partial: Whether the last word may be unfinished, as in a search box. The reply then never
            says that the question is `answered`.
        offset: How many posts to pass over first, for a later page.
        min_score: Posts that score lower than this are left out.
        within: Conditions like those of `where`, for an asker who may see only part of the
            archive. A post that fails them is treated as absent: `like` cannot name it, and as a
            closed duplicate it lends its original neither its wording nor its answers.

    Returns:
        A `Reply`. It is a plain dict with the keys `question`, `read_as`, `answered`, `on_topic`
        and `candidates`. Each of the candidates is a `FoundPost`, and the best comes first.

    Raises:
        InputError: If an argument is wrong, or the folder holds no usable index.

    Example:
        >>> archive = cqarank.index("examples/dump", "forum")
        >>> reply = cqarank.ask(archive, "What stops a migraine?", top=3)
        >>> reply["on_topic"], reply["candidates"][0]["id"]
        (True, '1')
    """
    if (question is None) == (like is None):
        raise InputError("give either a question, or with --like the id of a post")
    asker = Asker(
        system,
        top=top,
        candidates=candidates,
        where=where,
        exclude=exclude,
        partial=partial,
        offset=offset,
        min_score=min_score,
        within=within,
    )
    return asker.reply(as_archive(archive).current(), question, like)
