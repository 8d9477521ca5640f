"""Turning mined phrasings into a proposed rule, and a rejected rule back into phrasings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from cqarank.rules.clauses import NO_OPENER, OPENERS, SENTENCE_START, Clause
from cqarank.rules.phrasings import Phrasing
from cqarank.rules.proposals import Proposal
from cqarank.rules.reviews import Rejection
from cqarank.text.normalise import fold

_CUE = "cue"
"""The name of the list that holds a proposal's cues."""
_CANDIDATE_EXAMPLES = 6
_FULL_EXAMPLE_WORDS = 4


def draft_proposal(
    phrasings: Sequence[Phrasing],
    language: str,
    type_name: str,
    confidence: float,
    statements: Mapping[str, Sequence[Clause]],
) -> Proposal:
    """Draft one rule for phrasings that share an opener and a gap.

    Its examples are only candidates, which the caller must still test. Negative examples come first
    from `statements`, the result of `statements_by_word`.
    """
    first = phrasings[0]
    parts, words = [first.opener], {}
    if first.opener not in (SENTENCE_START, NO_OPENER):
        words[first.opener] = OPENERS[language][first.opener].split(" | ")
    if first.cue:
        parts += [f"..{first.gap}", _CUE] if first.gap else [_CUE]
        words[_CUE] = [form for each in phrasings for form in _spellings(each)]
    pattern = " ".join(parts).strip()
    used = [use.clause for use in first.uses]
    elsewhere = statements.get(first.uses[0].cue_words[-1], ()) if first.cue else ()
    without_opener = [clause._replace(start=clause.start + 1) for clause in used]
    after_cue = [
        use.clause._replace(start=use.end, end=use.end + _FULL_EXAMPLE_WORDS) for use in first.uses
    ]
    misses = elsewhere, without_opener, after_cue
    return Proposal(
        id=f"{crc32(repr((language, pattern, words)).encode()):08x}",
        language=language,
        type=type_name,
        confidence=confidence,
        pattern=pattern,
        words=words,
        match=_examples(used),
        no_match=list(dict.fromkeys(text for own in misses for text in _examples(own))),
        gained=[],
    )


def statements_by_word(clauses: Iterable[Clause]) -> dict[str, list[Clause]]:
    """The clauses that have no question word, under each of their words."""
    statements = defaultdict[str, list[Clause]](list)
    for clause in clauses:
        if clause.opener == SENTENCE_START:
            for word in clause.words[clause.start : clause.end]:
                statements[word].append(clause)
    return statements


def rejected_phrasings(rejection: Rejection) -> list[tuple[str, str]]:
    """A rejected rule's opener with each of its cues. If it had no cue, the cue is empty."""
    opener = rejection.pattern.removesuffix(_CUE).partition(" ")[0]
    return [(opener, cue) for line in rejection.words.get(_CUE, [""]) for cue in line.split("|")]


def _spellings(phrasing: Phrasing) -> list[str]:
    """The cue's spellings, commonest first. Those that the matcher treats alike are listed once."""
    forms: dict[str, str] = {}
    for form, _ in Counter(" ".join(use.cue_words) for use in phrasing.uses).most_common():
        forms.setdefault(fold(form), form)
    return [form for key, form in forms.items() if key[0] not in "وف" or key[1:] not in forms]


def _examples(clauses: Iterable[Clause]) -> list[str]:
    """Choose examples. Short ones reveal least about their writers, but fragments come last."""
    texts = {clause.text for clause in clauses} - {""}
    sized = ((len(text.split()) < _FULL_EXAMPLE_WORDS, len(text), text) for text in texts)
    return [text for *_, text in sorted(sized)[:_CANDIDATE_EXAMPLES]]
