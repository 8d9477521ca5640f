"""Removing markup never changes what a text says."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cqarank
from cqarank.formats.corpora import read_paragraphs
from cqarank.formats.forums.visible_text import visible_text, without_markup

HTML = {
    "<p>150 x 10<sup>3</sup>/µL, 10<sup>-6</sup> g</p>": "150 x 10^3/µL, 10^-6 g",
    "<p>75 mg/m<sup>2</sup> daily, 2<sup>n+1</sup></p>": "75 mg/m^2 daily, 2^(n+1)",
    "<p>2<sup>3</sup>&frasl;<sub>4</sub> cups</p>": "2 3/4 cups",
    "<p>B<sub>12</sub>500 on the 2<sup>nd</sup>, A<sup>®</sup></p>": "B12 500 on the 2nd, A®",
    "<p>10<sup><b>6</b></sup>5 and 11<sub>2</sub></p>": "10^6 5 and 11_2",
    "<p>Rest. <sup>From a leaflet.</sup></p>": "Rest. From a leaflet.",
    "Give <del>50</del>5 ml": "Give 5 ml",
    "<S><p>Double it.</p><p>Or <s>triple</s> it.</p></S>Do not.": "Do not.",
    '<span style="text-decoration: line-through">40</span>4 mg': "4 mg",
    "<b>Stop</b> if INR <two and you bleed, or >4": "Stop if INR <two and you bleed, or >4",
    "<p>If a <b and c >d, stop</p>": "If a <b and c >d, stop",
    "<p>A List<Table>, an Option<Input> and Box<S> fail</p>": (
        "A List<Table>, an Option<Input> and Box<S> fail"
    ),
    "<p>An open <s> or <script> hides nothing</p>": "An open <s> or <script> hides nothing",
    "<table><tr><td>Age</td><td>20</td></tr><tr><td>5</td><td>2</td></table>": "Age | 20\n5 | 2",
    '<p>1<img src="a>b.png" alt>2<!-- 3 --><o:p></o:p></p>': "1 2",
    "<P>1&frac12; &micro;g, ?a=1&copy=2</P>": "1½ µg, ?a=1&copy=2",
    "<p>&lt;b&gt;2*3*4&lt;/b&gt; and `a`</p>": "<b>2*3*4</b> and `a`",
    '<aside class="quote no-group"><blockquote>Take 9</blockquote></aside><p>No.</p>': "No.",
    "<p>The label:</p><blockquote>At most 4 g.</blockquote>": "The label:\nAt most 4 g.",
}
BBCODE = {
    "[B]Two[/B] a day, [s]20[/s]2 mg, 10[sup]9[/sup]": "Two a day, 2 mg, 10^9",
    "[list:3ab4cd5e][*:3ab4cd5e]1[/*:m:3ab4cd5e][*:3ab4cd5e]2[/list:u:3ab4cd5e]": "1\n2",
    "[quote=\"O'Neil [x]\"]a [quote=b]c[/quote] d[/quote]It's rest.": "It's rest.",
    "[color=red]K[/color] <low, items[i] and [s] stay": "K <low, items[i] and [s] stay",
    "[code]a[b]x[/b] <p>[/code] [img]https://a.example/b.png[/img]": "a[b]x[/b] <p>",
    "<r><QUOTE><s>[quote]</s>x<e>[/quote]</e></QUOTE><B><s>[b]</s>1<e>[/b]</e></B>&lt;</r>": "1<",
    "<t>One<br/>\n&lt;s&gt;2&lt;/s&gt;</t>": "One\n<s>2</s>",
    "<r><C><s>`</s>Vec&lt;T&gt;<e>`</e></C></r>": "Vec<T>",
}
MARKDOWN = {
    "**Never** ~~8~~4 g, see [the label](https://a.example)": "Never 4 g, see the label",
    "## Dose\n> 5 mg is much\n2. 5 ml\n- 3": "Dose\n> 5 mg is much\n2. 5 ml\n- 3",
    "**Take** 2*3 or 2*5, 5~~10 or 2~~3": "Take 2*3 or 2*5, 5~~10 or 2~~3",
    "`Map<K, V>` and `<b>x</b>`\n```\n<p>y</p>\n```": "Map<K, V> and <b>x</b>\n<p>y</p>",
    "[quote=a]x[/quote]\n\n**Rest** <s>9</s>1 day": "Rest 1 day",
}
PLAIN = ["2*3*4 and a_b_c", "> 5 mg\n# of pills", "I don`t and can`t", "x[i] [s] y[/2]", "a <b> c"]


@pytest.mark.parametrize(("written", "read"), [*(HTML | BBCODE | MARKDOWN).items()])
def test_markup_becomes_what_a_reader_sees(written, read):
    assert without_markup(written) == read


@pytest.mark.parametrize("text", PLAIN)
def test_plain_text_stays_as_it_is(text):
    assert without_markup(text) == text


@given(st.lists(st.sampled_from(["<", ">", " ", "low", "ULN", "5", "and", "Vec", '"', "/", "="])))
def test_a_real_tag_takes_no_other_text_with_it(pieces):
    text = "".join(pieces)
    assert without_markup(f"<p><b>Note</b> {text} end</p>") == " ".join(f"Note {text} end".split())


@pytest.mark.parametrize(
    "written",
    [
        '<a href="https://a.example/?b=1&amp;c">the label</a> <a href="javascript:x()">y</a>',
        "[url=https://a.example/?b=1&c]the label[/url] [url=javascript:x()]y[/url]",
        "[the label](https://a.example/?b=1&c) [y](/here)",
    ],
)
def test_links_to_the_web_are_kept_beside_the_text(written):
    assert visible_text(written)[:2] == (
        "the label y",
        (("the label", "https://a.example/?b=1&c"),),
    )


def test_a_corpus_and_a_thread_file_are_cleaned_alike(tmp_path):
    written, read = "Give <s>9</s>1 of 10<sup>3</sup>", "Give 1 of 10^3"
    (tmp_path / "a.txt").write_text(f'<doc id="1">\n{written} if <low and K >5\n</doc>\n')
    assert list(read_paragraphs([tmp_path / "a.txt"])) == [f"{read} if <low and K >5"]
    texts = f"<QAquestion>a<own>b</own></QAquestion><QAanswer>{written}</QAanswer>"
    pair = f'<QApair QAID="1">{texts}</QApair>'
    (tmp_path / "a.xml").write_text(
        f'<xml><Question QID="1"><Qtext>q</Qtext>{pair}</Question></xml>'
    )
    pairs = cqarank.read(tmp_path / "a.xml")
    assert (pairs["question"][0].split(), pairs["answer"][0]) == (["a", "b"], read)
