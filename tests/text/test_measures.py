"""A quantity is reported whole, in the answer's own characters, or not at all."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cqarank.rankers.registry import parse_spec
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.answering import thread_answers
from tests.support import make_threads

ARABIC_DIGITS = str.maketrans("0123456789.,", "٠١٢٣٤٥٦٧٨٩٫٬")
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def one_of(options):
    return st.sampled_from(options.split("|"))


def joined(*parts):
    return st.tuples(*parts).map("".join)


SMALL = st.integers(1, 99).map(str)
NUMERALS = st.one_of(
    SMALL,
    joined(one_of("|0|2|12"), one_of(".|,|·|،"), SMALL),
    joined(SMALL, one_of(",|.|'| |\u00a0|\u202f"), one_of("000|500|250")),
    joined(one_of("|1 |2-|1 and "), one_of("1/2|3/4|1 / 4|1⁄3|1\\2")),
    joined(one_of("|1|2 "), one_of("½|¼|⅔|&frac12;|&#189;")),
    joined(one_of("|5 x |2×|3*"), one_of("10^9|10⁹|10**6|10^-3|1e6")),
    joined(one_of("2x|<|≥|~|> "), SMALL),
)


def quantities(numbers, ranges, units, rates):
    number = NUMERALS | numbers
    unit = joined(one_of(" | | |\u00a0|\n"), one_of(units))
    amount = joined(number, unit) | joined(NUMERALS, one_of("|-"), one_of(units))
    lower = st.just("") | joined(number | amount, one_of(ranges))
    return joined(lower, amount, one_of(rates))


ENGLISH = quantities(
    one_of(
        "two|twenty-five|one and a half|half a|half of a 10|three quarters of a|a hundred|point 5|"
        "2 point 5|1.2 million|five (5)|two 500|2 and a half|fifty thousand"
    ),
    "-| - |–| to | or | up to |/| / | x | × |+|±|&ndash;",
    "mg|MG|ml|mL|mcg|grams|units|tablets",
    "|||/kg|/kg/day| / kg / dose| per kg| per kg per day|/5 ml|/m²|/m^2| kg-1 day-1|·kg⁻¹| a day|"
    " per pound of body weight| of zorbex per kg| for every kg| for each 10 kg| in 5 ml| weekly|"
    ", per kg|"
    " twice a day| 3 times daily| every 4 to 6 hours| x 3| 2x/day|/hr| per spray| and a half",
)
ARABIC = st.tuples(
    quantities(
        one_of("نصف|ربع|خمسة وعشرين|مائتي|ثلاثة أرباع|واحد ونصف|50 ألف|اثنين فاصلة 5|مية و 25"),
        "-| - | ـ | إلى | الى | أو |/| × | حتى ",
        "ملغ|مجم|مل|وحدة|مليجرام|جرام|حبة|حبات|قرص",
        "||/كغ|/كغ/يوم| لكل كيلو| لكل كيلوغرام من وزن الجسم| للكيلو| في اليوم| باليوم| يومياً|"
        " كل ٨ ساعات| مرتين يوميا| ثلاث مرات في اليوم| ونصف يوميا|/5 مل| من الدواء لكل كغ| أسبوعيا",
    ),
    st.sampled_from([{}, ARABIC_DIGITS, PERSIAN_DIGITS]),
).map(lambda each: each[0] if "&" in each[0] else each[0].translate(each[1]))
ENGLISH_FRAMES = "Take {}.|{}|The dose is {} after food|Dose: {}, with water|Zorbex ({}) helps"
ARABIC_FRAMES = (
    "خذ من هذا الدواء {}.|الجرعة التي ننصح بها هي {} بعد الطعام|جرعته عند الكبار: {}، مع الماء"
)
WRITTEN = st.tuples(ENGLISH, one_of(ENGLISH_FRAMES)) | st.tuples(ARABIC, one_of(ARABIC_FRAMES))


def results(*answers):
    threads = make_threads(*[("zorbex", [("zorbex", answer)]) for answer in answers])
    return thread_answers(parse_spec("order"), threads, top=99)


def amounts(result):
    return [value.text for value in result.values if value.slot in ("dose", "duration")]


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(WRITTEN, min_size=20, max_size=20))
def test_a_quantity_is_reported_whole_or_not_at_all(written):
    answers = [frame.format(quantity) for quantity, frame in written]
    extracted = find(answers, open_rules(None, load_lexicon()), "answer")
    for (quantity, _), answer, result, found in zip(
        written, answers, results(*answers), extracted, strict=True
    ):
        assert amounts(result) in ([], [quantity])
        assert result.best_passage in answer
        values = [rule.value for rule in found.rules if rule.value]
        assert {value.text for value in values if value.slot == "dose"} <= {quantity}


@pytest.mark.parametrize(
    "line",
    [
        "Take [.75 mg] with food.",
        "Take [2,250 mg].",
        "Take [2 1/2 tablets twice a day].",
        "Take [3¼ tablets].",
        "Give [40 mg/kg/day] in the usual way.",
        "Take [500/125 mg every 12 hours] for [7-10 days].",
        "Take [2 x 10^9 units].",
        "Take [50 000 units a week].",
        "Take [between 5 and 10 mg].",
        "Give [15 mg of paracetamol per kg of body weight].",
        "Inject [2 units for every 10 grams] of sugar.",
        "Take [half a 10 mg tablet].",
        "Take vitamin B12 [500 mcg weekly].",
        "Take [400 mg] once the pain starts.",
        "Ages 1 to 3: [700 mg/day] - 4 to 8 years: [1,000 mg/day]",
        "Take [2 mg/kg of 5-zorbex daily].",
        "Adults: [900 mg daily] - [400 to 800 units] for children",
        "خذ [500 ملغ حبتين معا مرتين باليوم]",
        "Take [50 mg or less daily].",
        "Take [900 mg/day] The body needs it.",
        "It takes [a week to 10 days].",
        "خذ [٧٫٥ ملغ] بعد الطعام",
        "خذ [1,25 ملغ يوميا]",
        "خذ [ربع حبة يوميا]",
        "خذ [حبة ونصف كل 8 ساعات]",
        "خذ [حبة أو حبتين يوميا]",
        "الجرعة [(25) مليجرام يومياً]",
        "الجرعة [١٠ ملغ لكل كيلو من وزن الجسم]",
        "يستمر من [3 إلى 5 أيام]",
        # These could be read in two ways, or are forbidden, or are no dose.
        "Take 1, 500 mg.",
        "Take 2 500 mg tablets.",
        "Take it daily.5 mg is enough.",
        "From age 4 - 500 mg.",
        "For each kg of weight, give 15 mg.",
        "Take half a Zorbex 2 mg tablet.",
        "Eat 30 grams (about as much as an egg weighs) per day.",
        "ابدئي بأول حبة في اليوم الخامس",
        "Cut the 8 mg up to 4 ways.",
        "Aspirin 300 mg daily is too risky.",
        "Do not take .5 mg.",
        "Never take 1,500 mg.",
        "Your sugar is 70 mg/dL.",
        "خذ 1 2 حبة يوميا",
        "خذ عشرن ملغ يوميا",
        "لا تأخذ حبتين يوميا",
    ],
)
def test_the_quantities_in_brackets_are_offered(line):
    (result,) = results(line.replace("[", "").replace("]", ""))
    assert sorted(amounts(result)) == sorted(each.split("]")[0] for each in line.split("[")[1:])


def test_quantities_that_differ_only_in_a_sign_stay_apart():
    (result,) = results("Take .5 mg. Take 5 mg. Take 1/2 mg. Take 1-2 mg. Take 5 MG.")
    assert sorted(amounts(result)) == [".5 mg", "1-2 mg", "1/2 mg", "5 mg"]


@pytest.mark.parametrize("words_before", range(20, 30))
def test_a_passage_of_a_long_sentence_cuts_no_quantity(words_before):
    answer = f"zorbex {'so ' * words_before}take 1 1/2 mg per kg{' so' * 24}"
    (result,) = results(answer)
    assert "1 1/2 mg per kg" in result.best_passage or result.best_passage.endswith(("so", "take"))


def test_a_run_of_numbers_without_end_offers_nothing():
    (result,) = results("Take " + "1 mg or " * 500 + "2 mg")
    assert not amounts(result)
