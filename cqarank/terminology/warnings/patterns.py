"""The shapes of warnings and advice, as regular expressions over the letters of roles.py.

A pattern marks what its group matches, or all that it matches if it has no group. Every reach is
bounded, because forums run sentences together.
"""

_CUES = "NOAIXBZVH"
_LIGHT = "glvyph"
_ENDS = "#.?ti"
_BREAKS = ",&:;"
_CLAUSE = f"[^{_ENDS}{_BREAKS}]"
_EMPTY = f"[{_LIGHT}aus{_CUES}]"
_PLAIN = f"[^{_ENDS}{_BREAKS}{_CUES}TeR]"
# The window in which a cue finds its object: ten parts of its clause, or of its list.
_NEAR = f"[^{_ENDS}{_BREAKS}TeR]{{0,10}}+"
_NEAR_IN_LIST = f"[^{_ENDS}:;TeR]{{0,10}}+"
_OBJECTS = f"(?:R{_NEAR_IN_LIST}){{0,30}}"
_NO_OBJECT = f"(?!{_NEAR}R)"
# "A, b and c" is one subject. A comma alone makes no list.
_SUBJECT = "R(?:(?:[,gh]{1,3}R){0,9}[,gh]{0,3}[&o][gh]{0,3}R){0,3}"

CONTEXT_RULES = [
    ("c(f)[ghu]?R", "B"),  # a rash from penicillin
    ("(f)", "l"),  # any other "from"
    ("([NO])[glyh]{0,5}([eIXBZVH])", "es"),  # not harmful, don't hesitate
    (f"[#.?t{_BREAKS}]{_CLAUSE}{{0,30}}?(N)[glyh]{{0,5}}(A)", "es"),  # do not stop, with no "if"
    (f"(N)[{_LIGHT}]{{0,5}}(s)", "Vg"),  # not safe
    ("(V)c", "w"),  # a dangerous fever
    ("(H)[gl]{0,3}w?s", "w"),  # leads to better sleep
    (f"[{_CUES}][^#.?;]{{0,30}}(X)", "e"),  # no drug except
    ("[NA][vyhau]{0,3}(,[^#.?,Rau][^#.?,R]{0,6},)", "g"),  # do not, whatever happens, take
    ("[NA](,)g", "g"),  # never, ever
    ("(,p[vhl]{0,3}a[la]{0,2})[gw]{0,3}c", "g"),  # zorbex, which treats gout
    ("iy:([^#.?]{0,60})", "w"),  # you are at risk if you: take ...
    (r"R(\.)R[#.,&o]", ","),  # aspirin; ibuprofen
    # A new clause begins with a verb, or with a subject and its verb.
    (f"([{_BREAKS}])[g,&]{{0,3}}(?:[aypvs]|(?<!R&)R[Ro]{{0,9}}[vs])", "t"),
    ("([,&;])g?u", "t"),
    # "T" is advice that begins a clause with no pause: "instead of aspirin take paracetamol".
    (f"(?:RV?|[ABZVH]{_CLAUSE}{{0,6}}c){_PLAIN}{{0,6}}?(?<![olyv])(a)", "T"),
    (f"i{_CLAUSE}{{0,9}}?(?:[Rcwp][gh]?|[ZV]g?(?=a))([au])", "T"),  # if it hurts take
]
"""Rules that change a part's letter by its context.

Each has a pattern, and a new letter for each of its groups. They apply in order.
"""

DENIED = [
    f"[NO]({_NEAR}(?:[,&]o{_NEAR})?{_OBJECTS})",  # no aspirin or ibuprofen
    f"[NO]{_CLAUSE}{{0,10}}[au]({_NEAR_IN_LIST}{_OBJECTS})",  # do not take zorbex, aspirin
]
FORBIDDEN = [
    f"A({_NEAR_IN_LIST}{_OBJECTS})",  # avoid alcohol and aspirin
    f"(?:V|N[{_LIGHT}]{{0,5}}[au]|Z(?=g?[lR]))({_NEAR}{_OBJECTS})",  # allergic to aspirin
    f"{_SUBJECT}(?:{_PLAIN}|R){{0,10}}V{_NO_OBJECT}",  # aspirin is dangerous
]
"""What these match is in doubt throughout the answer, unless it stands in a `CONDITION`."""
CONDITION = f"i({_CLAUSE}{{0,30}})"
WARNED = [
    f"(?:B{_NEAR_IN_LIST}|H{_NEAR}){_OBJECTS}",  # caused by aspirin
    f"[IX]{_NEAR}(R(?:[,&ogh]{{1,4}}R){{0,20}})",  # only the first in "replace a with b"
    f"[NABZVH][^{_ENDS}TeR:]{{0,14}}:((?:[^#.?tT,;:]{{0,14}}[,;:]?){{0,30}}+)",  # avoid these: ...
    f"{_SUBJECT}(?:(?!p){_PLAIN}){{0,10}}H{_NO_OBJECT}",  # aspirin damages the stomach
    # A bare refusal undoes even advice: "Take aspirin? No". "Do not take it with milk" does not.
    f"{_SUBJECT}[^#iR]{{0,8}}?[.?t{_BREAKS}]{_EMPTY}{{0,6}}[NOAV]{_EMPTY}{{0,6}}[#.?t,&;]",
]
DOUBTED = [
    f"{_SUBJECT}[{_LIGHT}au]{{0,4}}[wc]{{0,2}}[{_LIGHT}]{{0,4}}N",  # aspirin will not
    f"{_SUBJECT}[{_LIGHT}]{{0,3}}(?:Z|A[{_LIGHT}]{{0,3}}[{_ENDS}{_BREAKS}])",  # aspirin allergy
    f"{_SUBJECT}{_PLAIN}{{0,10}}[HV]",  # a remedy on each side
    f"(R)[^#.?iT{_CUES}]{{0,14}}(?<=[t,&{_LIGHT}])[HV]{_NO_OBJECT}",  # aspirin, which can harm
    f"{_SUBJECT}[^#R]{{0,12}}[.?t,&;]p{_EMPTY}{{0,4}}[NVH]",  # aspirin. It is useless
    # Aspirin helps many, but you are allergic to it.
    f"{_SUBJECT}[^#R]{{0,12}}[.?t,&;]{_EMPTY}{{0,5}}[NAZBV][{_LIGHT}au]{{0,4}}p(?!{_NEAR}e)",
    # No list has every way to refuse. So after "aspirin?" or "aspirin is ...", the remedy is in
    # doubt unless praise or advice follows.
    rf"(R){_CLAUSE}{{0,12}}\?(?!t?{_PLAIN}{{0,9}}[sae](?:{_PLAIN}|e){{0,9}}[{_ENDS}{_BREAKS}])",
    f"[{_ENDS}{_BREAKS}][{_LIGHT}]{{0,4}}(R)v(?={_CLAUSE}{{0,12}}w)(?!{_CLAUSE}{{0,20}}[saTe])",
]
"""These mark a weaker warning, which `PLAIN_ADVICE` overrides."""
PLAIN_ADVICE = rf"[aT]((?:[,&o:{_LIGHT}uR]{{0,30}}+w?){{1,4}}+)(?!{_CLAUSE}{{0,12}}\?)"

# The list of items after a word of use or advice. "They include" continues it past a full stop.
_ITEMS = f"(?!,)((?:[^#.?t,;:R{_CUES}]{{0,12}}+(?:[,;:R]|[.t](?=[po]))){{0,60}})"
_PREDICATE = f"(R)[^#.;ti{_CUES}]{{0,14}}?"
NAMED = ["#([^#]{0,12})#"]  # an answer that is little more than a name
USED = [f"(?<!i)[uhs]{_ITEMS}", f"{_PREDICATE}[uhs]"]
ADVISED = [f"(?<!i)[aT]{_ITEMS}", f"{_PREDICATE}[aT]"]
AFTER_WARNING = [
    # Only advice outweighs blame: "it is due to stress, or taking aspirin".
    "[BH]((?:[^#.?t,;:ReaT]{0,12}+[,;:R]|t(?=u)){0,60})",
    "[NOAXVZ]((?:[^#.?t,;:ReaTuhs]{0,12}+[,;:R]){0,60})",
]
"""A remedy here does not count as advised, unless it has its `OWN_VERB`, as in "due to germs,
antibiotics help".
"""
OWN_VERB = "(R)[vaTuhs]"
