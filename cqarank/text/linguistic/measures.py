"""Doses, durations and other quantities, read whole from a text's own characters.

Tokens lose the punctuation that gives a number its value, so a rule that matches "25 mg" may have
met ".25 mg", "1/25 mg" or "25 mg/kg". Here each piece of the text around a match gets a letter for
its kind, and a regular expression over those letters finds where the quantity begins and ends.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from cqarank.text.linguistic.quantities import quantity_lists
from cqarank.text.normalise import MARKS, normalise
from cqarank.text.spans import Span

_KINDS = {
    "number": "n",
    "fraction": "h",
    "unit": "u",
    "counted_unit": "c",
    "body_size": "k",
    "time": "t",
    "repeats": "f",
    "rate": "r",
    "per": "p",
    "every": "e",
    "article": "a",
    "in": "i",
    "to": "j",
    "and": "&",
    "of": "o",
    "between": "b",
    "open_end": "m",
    "ordinal": "d",
}
"""The letter of each list in lexicons/quantities. Digits are "9", or "?" if their value is in
doubt. An unlisted word is "w"."""
_SIGNS = {
    "-": "-‐‑‒–—―−~〜ـ_→",
    "/": "/\\⁄∕÷",
    "x": "x×*^",
    "j": "±",
    ",": ",،;؛٫٬'’",
    ".": ".!?؟•\n",
}
_IGNORED_SIGNS = '()[]{}"“”«»·⋅'
_ARABIC_PREFIXES = ("", "ال", "ب", "ل", "ف", "بال", "لل")

_DIGITS = r"\d¼-¾⅐-⅞²³¹⁰⁴-⁹₀-₉"
_PIECE = re.compile(
    rf"""(?P<skipped></?[a-z]+>|\*\*|(?<=[a-z])\.(?=[a-z]))
    |(?P<doubtful>(?<=[\w.])[.٫]|(?<!\S)[.٫]\ )?
     (?P<numeral>(?:[<>≤≥≈~]=?\ ?)?(?:[.٫·]|(?<![^\s(])[,،٬])?[{_DIGITS}]+
        (?:(?:[^\s&{_DIGITS}]{{1,2}}|[\u00a0\u2009\u202f]|\ (?=[0٠]{{3}}))[{_DIGITS}]+)*)
    |&\#?\w{{1,32}};
    |(?P<word>(?:[^\W_{_DIGITS}]|[{MARKS}])+)(?:(?<=m)\^?[2²]|(?P<inverse>\^?(?:-1|⁻¹)(?!\w|[.,/]\d)))?
    |\n\s*(?:\n|[-*]\ )|\S""",
    re.VERBOSE | re.IGNORECASE,
)
_FRACTION = re.compile(r"\d[/\\⁄∕]\d")

_NUMBER = r"(?>(?:a?[nh]|9)(?:[-&]?a?[nh]|(?<=[nh])[-&o]?[ai]?9)*)"  # one and a half
_RANGE = rf"(?>(?:b{_NUMBER}&)?{_NUMBER}(?:(?:j[jio]?|[-/x]){_NUMBER})*)"  # 5 to 10, 2 x 500
_PER_UNIT = rf"(?:[pe/]e?a?|[ai]e?(?!u))(?:{_RANGE}-?)?[uckt][uk]*"  # per kg, every 6 hours
_FREQUENCY = rf"(?:f(?:jf|j{_RANGE}u)?|{_RANGE}x)(?=r|{_PER_UNIT})|i*r"  # twice a day, at night
_RATE = rf"{_PER_UNIT}|[p/](?:{_RANGE})?[wr]|[&je]?(?:{_FREQUENCY})|(?<=k)(?:t|o[ai]?u+)"
# The drug's name may come between: "15 mg of paracetamol per kg".
_LATER_RATE = rf"oi?(?:9-)?w{{1,3}}(?={_RATE})|w{{1,2}}(?={_FREQUENCY})|w{{1,3}}(?=[p/]|e[9nuk])"
_REMAINDER = rf"&a?h|x{_RANGE}t?|j?n|jm"  # a tablet and a half, a day or two, 5 mg or more


def _quantity(amount: str) -> str:
    further = rf"(?:j|(?<![rt])jj|(?<!r)-|[&x]|o[ai]?)?(?:{amount})"
    return rf"b?(?:{amount})(?:{further}|{_RATE}|{_LATER_RATE}|{_REMAINDER})*"


_QUANTITY = re.compile(
    "|".join(
        [
            _quantity(rf"(?:{_RANGE}-?o?[ai]?[uc]|au|c)[uk]*"),
            _quantity(rf"{_RANGE}-?o?a?t|a?t(?=j|&a?h)"),
            rf"{_RANGE}(?:-?k[uk]*)?(?:{_RATE}|{_REMAINDER})*",
        ]
    )
)
# What shows that a quantity has a part which the grammar did not read: "1, 500 mg", "per 5 ml".
_UNREAD_BEFORE = re.compile(r"(?:[9h?][-.,&/xjo]{0,2}|n[-&j]?|h[oaiw]{1,4}[-j/x]?|[pe/],?)$")
_UNREAD_AFTER = re.compile(r"[p/]|e[9nh]|[-jx]?\?|(?<=u)-[9h]|j{1,2}[9h]|(?<=it)[9d]")
_LATER_PER = re.compile(r"[^-.,:&]{0,12}p")
_PER_BODY_SIZE = re.compile(r"[pe/][9n]?u*k")
_LONGEST = 150
"""The most characters in a quantity."""
_CONTEXT = _LONGEST + 50
"""How many characters are read on each side of a value."""


class _Pieces(NamedTuple):
    kinds: str
    spans: list[Span]

    def between(self, start: int, end: int) -> Span:
        """The first piece that these characters touch, and the one after the last."""
        return sum(to <= start for _, to in self.spans), sum(at < end for at, _ in self.spans)


def is_quantity(text: str) -> bool:
    """Whether the text holds a number or a unit."""
    return bool(re.search("[9?nhuc]", _pieces(text, 0, len(text)).kinds))


def whole_quantity(text: str, start: int, end: int) -> Span | None:
    """Widen `text[start:end]` to the whole of the quantities that it touches.

    A span without a number or a unit comes back as it is. The result is None where the quantity
    cannot be read with certainty, as in "1, 500 mg".
    """
    if not is_quantity(text[start:end]):
        return start, end
    pieces = _pieces(text, start - _CONTEXT, end + _CONTEXT)
    first, last = pieces.between(start, end)
    # A rule may know a unit that the lists lack.
    own = re.sub(
        r"(?<=[9nhc])w+", lambda words: "u" * len(words[0]), pieces.kinds[first:last], count=1
    )
    kinds = pieces.kinds[:first] + own + pieces.kinds[last:]
    found = [m.span() for m in _QUANTITY.finditer(kinds) if m.start() < last and m.end() > first]
    if not found or re.search("[?uk]", kinds[first : found[0][0]]):
        return None
    first, last = min(first, found[0][0]), max(last, found[-1][1])
    start, end = min(start, pieces.spans[first][0]), max(end, pieces.spans[last - 1][1])
    if end - start > _LONGEST or _in_doubt(kinds, first, last):
        return None
    return _with_brackets(text, start, end)


def without_cutting_quantities(text: str, start: int, end: int) -> Span:
    """Widen a passage until neither of its ends lies inside what may be one quantity."""
    for edge in (start, end):
        kinds, spans = pieces = _pieces(text, edge - _CONTEXT, edge + _CONTEXT)
        place = pieces.between(edge, edge)[0]
        for run in re.finditer(r"[9?nhuckb](?:[^w.]|w{1,3}(?=[p/]))*", kinds):
            if run.start() < place < run.end():
                start, end = min(start, spans[run.start()][0]), max(end, spans[run.end() - 1][1])
    return start, end


def _in_doubt(kinds: str, first: int, last: int) -> bool:
    before, own = kinds[:first], kinds[first:last]
    sentence = before.rpartition(".")[2] + kinds[first:].partition(".")[0]
    # In "for each kg, give 15 mg", the amount alone would be wrong.
    lacks_body_size = _PER_BODY_SIZE.search(sentence) and "u" in own and "k" not in own
    lacks_rate = _LATER_PER.match(kinds, last) and "u" in own and not re.search("[pe/rt]", own)
    unread = _UNREAD_BEFORE.search(before) or _UNREAD_AFTER.match(kinds, last)
    return bool(lacks_body_size or lacks_rate or unread or "?" in own or own[-1] in "pe/")


def _with_brackets(text: str, start: int, end: int) -> Span:
    """Take in the bracket that "25) mg" or "5 mg (1 tablet" lacks."""
    own = text[start:end]
    start -= text.endswith("(", 0, start) and own.count(")") > own.count("(")
    end += text.startswith(")", end) and own.count("(") > own.count(")")
    return start, end


def _pieces(text: str, start: int, end: int) -> _Pieces:
    kinds: list[str] = []
    spans: list[Span] = []
    for piece in _PIECE.finditer(text, max(start, 0), end):
        if piece["numeral"]:
            own = "?" if piece["doubtful"] else _numeral_kind(text, piece, kinds, spans)
        else:
            own = "" if piece["skipped"] else _kinds_of(piece["word"] or piece[0])
            own = "/" + own if piece["inverse"] and own in ("k", "t") else own  # day-1
        kinds += own
        spans += [piece.span()] * len(own)
    return _Pieces("".join(kinds), spans)


def _numeral_kind(text: str, numeral: re.Match[str], kinds: list[str], spans: list[Span]) -> str:
    """`kinds` and `spans` are those of the pieces before it."""
    start = numeral.start()
    if kinds[-1:] == ["w"] and text[start - 1].isascii() and text[start - 1].isalpha():
        return "w" if numeral[0].isdecimal() else "?"  # B12
    if kinds[-2:] == ["9", "-"]:
        # A spaced dash may follow an age or a list's number: "4 - 500 mg" is unlikely as a range.
        low, high = (re.split(r"\D", each)[0] for each in (text[slice(*spans[-2])], numeral[0]))
        if len(high) > max(len(low), 1) + 1:
            return "?"
    return _kinds_of(numeral[0])


@lru_cache(maxsize=1 << 14)
def _kinds_of(piece: str) -> str:
    """The kind letters of a piece.

    Most have one, but an Arabic "and" or "per" prefix adds another.
    """
    word, listed = normalise(piece).strip(), _listed()
    if kinds := listed.get(piece[0] if piece[0] in "\nـ" and len(word) < 2 else word):
        return kinds
    if any(map(str.isdecimal, word)):
        return "h" if _FRACTION.fullmatch(word) else "9"
    return "" if word in _IGNORED_SIGNS else "w" if word.isalpha() else ":"


@cache
def _listed() -> dict[str, str]:
    """The kinds of each word and sign, and of each form that Arabic gives a word."""
    plain = {sign: kind for kind, signs in _SIGNS.items() for sign in signs}
    for lists in quantity_lists():
        for name, words in lists["measures"].items():
            plain |= dict.fromkeys(normalise(words).split(), _KINDS[name])
    forms = {}
    for word, kind in plain.items():
        if kind in "nhucktr" and word[0] >= "\u0621" and len(word) > 1:
            for prefix in _ARABIC_PREFIXES:
                per = "i" if prefix in ("بال", "لل") and kind in "kt" else ""
                forms[prefix + word] = forms[prefix + word + "ا"] = per + kind
    forms |= plain
    return {"و" + word: "&" + kinds for word, kinds in forms.items()} | forms
