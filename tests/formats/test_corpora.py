import bz2
import gzip

import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.formats.corpora import PARAGRAPH_WORDS, read_pairs, read_paragraphs
from tests.support import ARABIC, ENGLISH

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><sitename>Example</sitename></siteinfo>
<page><title>صداع</title><ns>0</ns><revision><text>{{صندوق|نوع=1}}
[[ملف:Head.jpg|تصغير|صورة [[رأس]] مريض]]
'''الصداع''' ألم في [[رأس|الرأس]]&lt;ref&gt;مرجع&lt;/ref&gt;
== العلاج ==
{| class="wikitable"
! دواء !! جرعة
|-
| أسبرين || حبة
|}
الراحة والماء
&lt;gallery&gt;
ملف:a.jpg|وصف
&lt;/gallery&gt;
[[تصنيف:أمراض]]</text></revision></page>
<page><title>نقاش</title><ns>1</ns><revision><text>كلام</text></revision></page>
<page><title>وجع</title><ns>0</ns><redirect title="صداع"/>
<revision><text>#تحويل [[صداع]]</text></revision></page>
<page><title>فارغة</title><ns>0</ns><revision><text/></revision></page>
</mediawiki>""".encode()
PARAGRAPHS = ["الصداع ألم في الرأس", "الراحة والماء"]
FIRST, SECOND = PARAGRAPHS
FILES = {
    "plain.txt": f"\ufeff{FIRST}\r\n\r\n<b>{SECOND}</b> http://example.org/a\r\n".encode(),
    "plain.gz": gzip.compress(f"{FIRST}\n{SECOND}".encode()),
    "lines.jsonl": f'{{"id": 1, "Text": "{FIRST}\\n{SECOND}"}}\n'.encode(),
    "page.html": f"<!DOCTYPE html><script>a()</script><p>{FIRST}<p><i>{SECOND}</i></p>".encode(),
    "pairs.csv": f"query_id,query,candidate_id,question\n1,{FIRST},1,{SECOND}\n".encode(),
    "dump.xml": DUMP,
    "dump1.xml-p1p9.bz2": bz2.compress(DUMP[:200]) + bz2.compress(DUMP[200:]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_clean_paragraphs(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    assert list(read_paragraphs([tmp_path / name])) == PARAGRAPHS
    assert list(read_paragraphs([tmp_path])) == PARAGRAPHS


@pytest.mark.parametrize("path", [ARABIC, ENGLISH])
def test_a_thread_file_gives_its_queries_and_pairs(path, example):
    assert len(list(read_paragraphs([path]))) == len(example.threads) + len(example.threads.pairs)


PAIRED = {
    "archive.csv": f"Forum export\n\nالسؤال;الجواب;id\n{FIRST};<p>{SECOND}</p>;7\n",
    "titles.tsv": f"Title\tBody\n{FIRST}\t{SECOND}\n",
    "archive.jsonl": f'{{"Question": "{FIRST}", "reply": "{SECOND}", "tags": ["a"]}}',
    "array": f'[{{"title": "{FIRST}", "text": "{SECOND}"}}]',
    "listed.jsonl": f'{{"title": "{FIRST}", "answers": [{{"id": 1, "body": "{SECOND}"}}]}}',
    "strings.jsonl": f'{{"question": "{FIRST}", "answers": ["{SECOND}", ""]}}',
}


@pytest.mark.parametrize("name", PAIRED)
def test_an_archive_gives_its_pairs(name, tmp_path):
    (tmp_path / name).write_text(PAIRED[name])
    assert list(read_pairs([tmp_path / name])) == [(FIRST, SECOND)]
    assert list(read_paragraphs([tmp_path / name])) == [f"{FIRST} {SECOND}"]


def test_a_stack_exchange_dump_pairs_titles_with_bodies_and_answers(tmp_path):
    (tmp_path / "Posts.xml").write_text(
        '<posts><row Id="1" PostTypeId="1" Title="Knee" Body="&lt;p&gt;It hurts&lt;/p&gt;"/>'
        '<row Id="2" PostTypeId="5" Body="A tag wiki"/>'
        '<row Id="3" PostTypeId="2" ParentId="1" Body="Rest it"/>'
        '<row Id="4" PostTypeId="2" ParentId="9" Body="Ice"/></posts>'
    )
    expected = [("Knee", "It hurts"), ("Knee", "Rest it"), ("", "Ice")]
    assert list(read_pairs([tmp_path / "Posts.xml"])) == expected


def test_threads_give_their_pairs_and_plain_text_its_paragraphs(example, tmp_path):
    pairs = {(each.question, each.answer) for each in example.threads.candidates}
    queries = {(query, "") for query in example.threads.queries}
    assert set(read_pairs([ARABIC])) == pairs | queries
    (tmp_path / "a").write_bytes(FILES["plain.txt"])
    assert list(read_pairs([tmp_path / "a"])) == [(FIRST, ""), (SECOND, "")]


def test_a_folder_names_what_it_leaves_out(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("inner/wiki_00", "scan.pdf", ".hidden"):
        (tmp_path / name).write_text(name)
    with pytest.warns(InputWarning, match="scan.pdf"):
        assert list(read_paragraphs([tmp_path])) == ["inner/wiki_00"]


def test_a_long_line_is_cut_and_loses_no_word(tmp_path):
    (tmp_path / "a").write_text("word " * (PARAGRAPH_WORDS + 7))
    assert [len(each.split()) for each in read_paragraphs([tmp_path])] == [PARAGRAPH_WORDS, 7]


def test_another_encoding_is_read_once_named(tmp_path):
    (tmp_path / "a").write_text(FIRST, "cp1256")
    assert list(read_paragraphs([tmp_path], "cp1256")) == [FIRST]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "holds no text"),
        (b'{"text": "a"}\n{"name": "b"}', 'line 2: a document has no "text"'),
        (DUMP[:-40], "dump is broken"),
        (bz2.compress(DUMP)[:-20], "cut short"),
        (FIRST.encode("cp1256"), "not UTF-8"),
    ],
)
def test_a_bad_corpus_is_refused(content, message, tmp_path):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_paragraphs([tmp_path / "a"]))
