"""A small rule file, and edits to a form as the page makes them."""

from dataclasses import replace

from cqarank.rules.yaml_forms import FormField

MARKUP = "<img src=x class=planted><b class=planted>😀 ما علاج الشقيقة</b>"
OWN_RULES = """\
# تعليق يجب أن يبقى: a comment that must stay
slots:
  problem: [disease, symptom]   # and one at the end of a line

words:
  asked:
    - معد | معدية

questions:
  - id: ar.own.asked
    pattern: asked
    match:
      - هل الصدفية معدية
    no_match:
      - هل Ibuprofen 400 آمن
"""
TEXTS = [
    *("ما هو الم فيبروميالغيا", "هل Ibuprofen 400 آمن؟", "\u200fنعم", "معد | معدية", "😀 x", "no"),
    *(
        '"الم" ..2 <disease>',
        "a: b",
        "a #b",
        "- a",
        "[a], {b}",
        "it's",
        "*a",
        "&a",
        "? a",
        "|",
        "%",
    ),
    *("a\tb", "a\nb", "a\u2028b", "a\x85b", "a\0b", "\ufeffa", "back\\slash", " padded ", "---"),
]


def contents(folder):
    return {file: file.read_bytes() for file in folder.parent.rglob("*") if file.is_file()}


def edited(field, path, change):
    """`path` holds keys, and places in lists."""
    if not path:
        return change(field)
    children = list(field.children)
    place = path[0] if isinstance(path[0], int) else [c.key for c in children].index(path[0])
    children[place] = edited(children[place], path[1:], change)
    return replace(field, children=tuple(children))


def _paths(field):
    yield []
    for place, child in enumerate(field.children or ()):
        yield from ([place, *path] for path in _paths(child))


def mutated(form, chance, ids, *, removing=True):
    """With one field retyped, renamed, emptied, or given a child or a child less."""

    def fresh(key, depth=0):
        if depth > 1 or chance.random() < 0.6:
            return FormField(next(ids), key, chance.choice(TEXTS))
        keys = chance.choice([[None, None], ["id", "match"]])
        children = tuple(fresh(name, depth + 1) for name in keys)
        return FormField(next(ids), key, "", children, chance.random() < 0.3)

    def change(field):
        children, luck = list(field.children or ()), chance.random()
        if field.key and luck < 0.15:
            return replace(field, key=f"{chance.choice(TEXTS).strip()}{next(ids)}")
        if removing and luck < 0.45:
            if children:
                children.pop(chance.randrange(len(children)))
            return replace(field, text="", children=tuple(children) or None)
        if not children and luck < 0.8:
            return replace(field, text=chance.choice(TEXTS), children=None)
        children += [FormField(next(ids), None, field.text)] if field.text else []
        key = f"key{next(ids)}" if field.is_mapping or not (children or luck < 0.9) else None
        children.insert(chance.randint(0, len(children)), fresh(key))
        return replace(field, text="", children=tuple(children))

    return edited(form, chance.choice(list(_paths(form))), change)
