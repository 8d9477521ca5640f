"""The manual's commands run and print what it shows, and its links lead somewhere."""

import os
import re
import runpy
import shutil

import pytest

from tests.pages import BLOCK, Terminal, agrees, refreshed
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
REFRESH = "CQARANK_REFRESH_DOCS"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=name_of)
def test_a_pages_examples_run_and_print_what_it_shows(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    text = page.read_text()
    stale = []
    with Terminal(tmp_path) as terminal:
        for block in BLOCK.finditer(text):
            if block[1] != "output":
                printed = terminal.run(block[1], block[2])
            elif not agrees(block[2], printed) or os.environ.get(REFRESH):
                stale.append((block, refreshed(block[2], printed)))
    for block, fresh in reversed(stale):
        assert os.environ.get(REFRESH) or block[2] == fresh, f"to rewrite it, set {REFRESH}=1"
        text = text[: block.start(2)] + fresh + text[block.end(2) :]
    if stale:
        page.write_text(text)


@pytest.mark.parametrize(
    ("shown", "printed", "same"),
    [
        ("a  0.882 yes\n", "a 0.883   yes\n", True),
        ("a -0.00\n...\nz ... s\n", "a +0.00\nb\nc\nz 12.5 s\n", True),
        ("a 0.882 yes\n", "a 0.885 yes\n", False),
        ("a 0.882 yes\n", "a 0.882 no\n", False),
        ("3 posts\n", "4 posts\n", False),
        ("a\n", "a\nwarning\n", False),
        ("", "a\n", False),
    ],
)
def test_shown_output_may_differ_only_in_spacing_and_last_digits(shown, printed, same):
    assert agrees(shown, printed) == same


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_and_tables_are_there(page):
    text = page.read_text()
    assert "-->\n<!-- end -->" not in text
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_reference_is_what_the_code_says():
    script = "docs/reference/generate.py"
    for page, text in runpy.run_path(str(ROOT / script))["pages"]().items():
        assert page.read_text() == text, f"{name_of(page)} is stale; run `python {script}`"
