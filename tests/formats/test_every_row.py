"""Whatever the cells hold, each data row is read, or is named in an error or a warning."""

import csv
import io
import json
import re
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.page_views import read_page_views
from cqarank.formats.run_files import read_gold, read_run
from cqarank.formats.typed_questions.hierarchies import read_ancestors
from cqarank.formats.typed_questions.questions import Layout, read_questions
from cqarank.terminology.sheets import read_term_rows
from tests.formats.saving import workbook

# Each reader's header, a row, and the fields of what it read, one for each row.
READERS = {
    "threads": (
        "query_id,query,candidate_id,question,answer",
        "1,q,{n},{a},{b}",
        lambda path: cqarank.read(path)["question"],
    ),
    "archive": ("question,answer", "{a},{b}", read_archive),
    "gold": ("qid,docno,label,note", "1,{a},1,{b}", lambda p: read_gold(p).pairs.candidate_ids),
    "run": (
        "qid,docno,score,relevant,note",
        "1,{a},0.5,true,{b}",
        lambda path: read_run(path).pairs.candidate_ids,
    ),
    "questions": (
        "question,label",
        "{a},{b}",
        lambda path: [each.text for each in read_questions(path, Layout(), labelled=True)],
    ),
    "hierarchy": ("type,parent", "{a},{b}", read_ancestors),
    "page views": (
        "page,views,note",
        "{a},5,{b}",
        lambda path: [t for t, _ in read_page_views(path)],
    ),
    "terms": (
        "english,arabic",
        "{a},{b}",
        lambda path: [r.names for r in read_term_rows(path, None)],
    ),
}
JSON_READERS = ("threads", "archive", "gold", "run", "questions")


def delimited(delimiter):
    def write(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        return text.getvalue().encode()

    return write


def unquoted(rows):
    return "".join("\t".join(" ".join(c.split()) for c in row) + "\n" for row in rows).encode()


def json_lines(rows):
    return "\n".join(json.dumps(dict(zip(rows[0], r, strict=True))) for r in rows[1:]).encode()


WRITERS = [delimited(","), delimited(";"), delimited("\t"), unquoted, unquoted, workbook]
edges = st.lists(st.sampled_from([*'""",;\t\n \'=', "ألم", "pain"]), max_size=2).map("".join)
tables = st.lists(st.tuples(edges, edges, edges, edges), min_size=1, max_size=5)


@pytest.mark.parametrize("reader", READERS)
@settings(
    max_examples=80,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(table=tables, data=st.data())
def test_each_row_is_read_or_named(tmp_path, reader, table, data):
    header, shape, read = READERS[reader]
    rows = [header.split(",")]
    for n, (a, b, c, d) in enumerate(table):
        cells = {"n": n, "a": f"{a}row{n}{b}", "b": f"{c}other{d}"}
        rows.append([cell.format(**cells) for cell in shape.split(",")])
    write = data.draw(st.sampled_from(WRITERS + [json_lines] * (reader in JSON_READERS)))
    (tmp_path / "table").write_bytes(write(rows))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            found, error = list(map(str, read(tmp_path / "table"))), None
        except cqarank.InputError as refusal:
            found, error = [], str(refusal)
    if error:
        assert re.search(r"line \d", error)
        # Only a file that quotes nothing can be ambiguous in more than its tabs.
        assert write is unquoted or "takes in the next row" in error, error
    elif [re.findall(r"row(\d)", each) for each in found] != [[str(n)] for n in range(len(table))]:
        assert any(re.search(r"lines? \d", str(each.message)) for each in said), found


def test_an_opening_quotation_mark_in_a_tsv_is_text(tmp_path):
    lines = ["question\tlabel", "a\tx", '"b or c?\ty', "d\tx", 'e "f" g\ty', '"h\ni"\tx']
    (tmp_path / "a.tsv").write_text("\n".join(lines))
    found = read_questions(tmp_path / "a.tsv", Layout(), labelled=True)
    assert [each.text for each in found] == ["a", '"b or c?', "d", 'e "f" g', "h\ni"]
    assert [each.id for each in found] == [2, 3, 4, 5, 6]
