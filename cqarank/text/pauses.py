"""The punctuation between words, as flags on the word that follows it."""

COMMA, SLASH, COLON, DASH, STOP, LINE, BRACKET = 1, 2, 4, 8, 16, 32, 64
QUESTION = STOP | COLON
"""A question mark ends a sentence and, like a colon, introduces what follows."""
SENTENCE = STOP | LINE

LINE_BREAK = "\1"
"""Stands for a line break, which splitting at spaces would lose."""
PAUSES = {
    mark: pause
    for marks, pause in [
        (",،(", COMMA),
        (")", BRACKET),
        ("/\\", SLASH),
        (":=", COLON),
        ("-–—•*", DASH),
        (".!;؛۔", STOP),
        ("?؟", QUESTION),
        (LINE_BREAK, LINE),
    ]
    for mark in marks
}

_ABBREVIATIONS = (r"e(?=\.g\b)", r"e\.g", r"i(?=\.e\b)", r"i\.e", "dr", "vs", "st", "vit", "h", "د")
# The point of ".5 mg" is no full stop.
_FULL_STOP = r"\.(?!(?<=\0\.)\d)" + "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS)
PAUSE = rf"[,،()/\\:=—•!;؛۔?؟{LINE_BREAK}]|{_FULL_STOP}|[-–*](?<=\0.)"
"""A pattern for punctuation in cleaned chunks, each of which follows a NUL.

A hyphen inside a chunk does not match.
"""
