about: How to avoid something

slots:
  problem: [disease, symptom, state]
  place: [body_part]

hypotheses:
  - "To prevent {problem}, you should"
  - "{problem} can be avoided by"

words:
  prevent:
    - prevent | prevention | avoid | protect | precautions | maintain

questions:
  - id: en.prevention.how
    pattern: how ..3 prevent
    match:
      - How can I prevent tooth decay?
    no_match:
      - I avoid sweets

  - id: en.prevention.what
    pattern: what ..3 "prevention"|"precautions"
    match:
      - What precautions should I take?
    no_match:
      - I took precautions

answers:
  - id: en.prevention.answer_means
    pattern: prevent ..6 ( <drug|food|state> )
    extracts: measure
    match:
      - To prevent it, take regular exercise
    no_match:
      - It is hard to prevent
