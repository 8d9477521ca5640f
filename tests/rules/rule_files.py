"""Small rule files for tests."""

from cqarank.rules.findings import find
from cqarank.rules.loading import load_rules
from cqarank.terminology.files import load_lexicon

CURE = """\
slots:
  problem: [disease, symptom]
words:
  cure:
    - cure | get rid of
  noise:
    - never
questions:
  - id: cure.how
    pattern: '"how" ..2 cure <problem>'
    unless: [noise]
    match:
      - How to cure acne?
    no_match:
      - How to spot acne?
answers:
  - id: cure.take
    pattern: '"take" ..1 ( <number>? <drug> )'
    extracts: remedy
    match: Take aspirin
    no_match: Take care
"""


def with_pattern(pattern):
    return CURE.replace('"how" ..2 cure <problem>', pattern.replace("'", "''"))


def load(text=CURE, name="en/cure.yaml"):
    return load_rules({name: text}, load_lexicon())


def matched(text, rule_set):
    return [firing.text for firing in find([text], rule_set)[0].rules]
