about: Whether and how something spreads, or is inherited

slots:
  problem: [disease, symptom]
  route: [state, body_part]

hypotheses:
  - "{problem} is transmitted through"
  - "{problem} is contagious"

words:
  spreads:
    - contagious | infectious | transmitted | transmission | transmit | transmissible
    - spread to others | be spread | be passed | passed on | pass it on | pass it to
    - pass this | catch it | communicable
  inherited:
    - hereditary | inherited | genetic | run in families | runs in families
    - run in the family | passed down | a carrier | inherit | inheritance | heredity
  tested:
    - testing | test | tests | study | counseling

questions:
  - id: en.contagion.spreads
    pattern: whether|"how" ..8 spreads
    unless: [statement]
    match:
      - Is psoriasis contagious?
    no_match:
      - I know that it is contagious

  - id: en.contagion.inherited
    pattern: '"is"|"are"|"does"|"can"|"could"|"will"|"would"|"if" ..7 inherited'
    unless: [statement, tested]
    match:
      - Is diabetes hereditary?
    no_match:
      - They said it is hereditary

answers:
  - id: en.contagion.answer_verdict
    pattern: ( negative? spreads|inherited )
    extracts: verdict
    match:
      - Vitiligo is not contagious
    no_match:
      - Vitiligo affects the skin
