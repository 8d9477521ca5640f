"""An edited form is written into its YAML, in any layout, and changes nothing else."""

import json
import random
import re
from dataclasses import replace
from itertools import count

import pytest
import yaml

from cqarank.errors import InputError
from cqarank.rules.folders import read_rule_files
from cqarank.rules.yaml_forms import FormField, read_form
from cqarank.rules.yaml_rewriting import rewrite
from tests.web.editing import edited, mutated

DATA = {
    "about": "Why: it 😀 happens",
    "slots": {"problem": ["disease", "symptom"], "place": "body_part"},
    "words": {"why": ["لماذا | ليش", "a rather long line of words that a narrow writer will fold"]},
    "questions": [
        {"id": "one", "pattern": '"الم" ..2 <disease>', "match": ["a", "b", "c"], "no_match": "d"},
        {"id": "two", "pattern": "why", "unless": ["why"], "match": ["no"], "no_match": ["1.0"]},
    ],
}
STYLES = [
    {},
    {"indent": 4, "width": 20, "explicit_start": True, "explicit_end": True},
    {"default_flow_style": None},
    {"default_flow_style": True, "width": 40},
    {"default_flow_style": True, "width": 999},
    {"default_style": "|"},
    {"default_style": ">", "width": 20},
    {"default_style": "'"},
    {"canonical": True},
]
BY_HAND = """\
# top
? about
: >-  # folded
  Why
hypotheses:   # none yet
words: {}
slots: &unused
  problem: [disease,  # first
            symptom]
questions:
-
  # above the id
  id: one
  unless: why  # alone
  match:
  -
  - a  # after a

# between
- {id: two, pattern: why}
# end"""
LAYOUTS = [
    *(yaml.safe_dump(DATA, allow_unicode=True, sort_keys=False, **style) for style in STYLES),
    json.dumps(DATA, ensure_ascii=False, indent=2),
    BY_HAND,
    read_rule_files()["ar/contagion.yaml"],
]


def said(value):
    """Without what is empty, and with a list of one text as that text."""
    if isinstance(value, FormField):
        pairs = [(child.key, child) for child in value.children or ()]
        value = dict(pairs) if value.is_mapping else [each for _, each in pairs] or value.text
    if isinstance(value, dict):
        return [(key, said(each)) for key, each in value.items() if said(each)] or ""
    if isinstance(value, list):
        items = [said(each) for each in value if said(each)]
        return items[0] if len(items) == 1 and isinstance(items[0], str) else items or ""
    return value.strip()


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
def test_any_edit_of_any_layout_reads_back_as_the_form_says(text):
    chance, ids, form = random.Random(0), count(-1, -1), read_form(text).field
    assert rewrite(text, form, "").text == text
    for _ in range(80):
        draft = form
        for _ in range(chance.randint(1, 5)):
            draft = mutated(draft, chance, ids)
        if not draft.blank:
            assert said(yaml.load(rewrite(text, draft, "").text, yaml.BaseLoader)) == said(draft)


def test_adding_and_retyping_lose_no_comment():
    chance, ids = random.Random(0), count(-1, -1)
    for _ in range(100):
        draft = read_form(BY_HAND).field
        for _ in range(4):
            draft = mutated(draft, chance, ids, removing=False)
        written = rewrite(BY_HAND, draft, "").text
        assert re.findall("# [a-z ]+$", written, re.M) == re.findall("# .*", BY_HAND), written


def adding(*fields):
    return lambda field: replace(field, children=(*field.children, *fields))


@pytest.mark.parametrize(
    ("before", "path", "change", "after"),
    [
        (
            "a: x   # c\nb: 'y'\n",
            ["a"],
            lambda f: replace(f, text="p: q"),
            "a: 'p: q'   # c\nb: 'y'\n",
        ),
        ('a: "x"\n', ["a"], lambda f: replace(f, text="y", key="b"), 'b: "y"\n'),
        (
            "a:\n  - x  # c\n\nb: y",
            ["a"],
            adding(FormField(-1, None, "z")),
            "a:\n  - x  # c\n  - z\n\nb: y",
        ),
        ("a: [x]\n", ["a"], adding(FormField(-1, None, "y, z"), FormField(-2)), "a: [x, 'y, z']\n"),
        (
            "a:\n- x\n# c\n- y # d\n- z\n",
            ["a", 1],
            lambda f: replace(f, text=""),
            "a:\n- x\n# c\n- z\n",
        ),
        ("a:\n- u: x\n  v: y\n", ["a", 0, "u"], lambda f: replace(f, text=""), "a:\n- v: y\n"),
        (
            "a: x\n",
            ["a"],
            lambda f: replace(f, text="", children=(FormField(-1, None, "x"),)),
            "a: x\n",
        ),
    ],
)
def test_only_what_changed_is_written(before, path, change, after):
    assert rewrite(before, edited(read_form(before).field, path, change), "").text == after


def test_each_field_is_told_its_line():
    form = edited(read_form("a:\n  - x\nb: y\n").field, ["a"], adding(FormField(-7, None, "z")))
    assert rewrite("a:\n  - x\nb: y\n", form, "").lines == {0: 1, 1: 1, 2: 2, -7: 3, 3: 4}


def test_what_cannot_be_written_is_refused_and_never_garbled():
    text = "a: x\n"
    with pytest.raises(InputError, match=r"ar/own\.yaml: the form cannot write"):
        rewrite(
            text,
            edited(read_form(text).field, ["a"], lambda f: replace(f, key="k" * 2000)),
            "ar/own.yaml",
        )
    assert [read_form(text) for text in ("", "a: [", "- a")] == [None] * 3
