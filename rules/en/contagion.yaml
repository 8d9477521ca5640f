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
  inherited:
    - hereditary | inherited | genetic

questions:
  - id: en.contagion.spreads
    pattern: whether|"how" ..6 spreads
    unless: [statement]
    match:
      - Is psoriasis contagious?
    no_match:
      - I know that it is contagious

  - id: en.contagion.inherited
    pattern: '"is"|"are" ..3 inherited'
    unless: [statement]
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
