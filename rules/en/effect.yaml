about: Whether one thing causes or affects another

slots:
  factor: [disease, drug, state, procedure, food, symptom, test]
  place: [body_part]

hypotheses:
  - "{factor} affects"
  - "{factor} has nothing to do with"

words:
  affects:
    - affect | affects | cause | causes | lead to | leads to | prevent | prevents | increase
    - increases
  link:
    - relationship | relation | link | connection | effect | impact | influence
  asks_why:
    - what | the cause | to do
  has_effect:
    - have an effect | have any effect | have an impact | related to | linked to
    - have anything to do

questions:
  - id: en.effect.affects
    pattern: '"does"|"do"|"can"|"could"|"will" ..6 affects'
    unless: [statement, asks_why]
    match:
      - Does smoking affect fertility?
    no_match:
      - Smoking does not affect me

  - id: en.effect.opening
    pattern: ^ "is" ..7 affects
    unless: [asks_why]
    match:
      - Is the lack of iron causes hair loss
    no_match:
      - Is stress the cause?

  - id: en.effect.link
    pattern: what|there_is article? link
    match:
      - Is there a link between stress and acne?
    no_match:
      - Our relationship is good

  - id: en.effect.has
    pattern: whether ..8 has_effect
    unless: [statement]
    match:
      - Does coffee have an effect on sleep?
    no_match:
      - It is related to sleep

answers:
  - id: en.effect.answer_verdict
    pattern: ( negative? affects ) ..3 <factor|place>
    extracts: verdict
    match:
      - It does not affect fertility
    no_match:
      - It is common
