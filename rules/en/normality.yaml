about: Whether something is normal

slots:
  subject: [symptom, state, disease, test]
  place: [body_part]
  after: [drug, procedure]

hypotheses:
  - "{subject} is normal"
  - "{subject} is not normal and needs follow-up"

words:
  normal:
    - normal | natural | usual
  other_sense:
    - treatment | remedy | birth | way | herbs

questions:
  - id: en.normality.normal
    pattern: '"is this"|"is it"|"is that"|"are these"|"are they"|"whether this is" ..3 normal'
    unless: [other_sense]
    match:
      - Is it normal to bleed after an extraction?
    no_match:
      - It is normal for me

  - id: en.normality.subject
    pattern: ^ "is"|"are" ..8 normal
    unless: [other_sense]
    match:
      - Is a pulse of 95 normal?
    no_match:
      - Is there a natural remedy?

  - id: en.normality.worry
    pattern: '"should I"|"need to"|"cause for" "worry"|"be worried"|"concern"'
    unless: [negative]
    match:
      - Should I worry about this mole?
    no_match:
      - They said no need to worry

answers:
  - id: en.normality.answer_verdict
    pattern: '"is"|"are" ( negative|"quite"? normal )'
    extracts: verdict
    match:
      - This is quite normal after birth
    no_match:
      - See a doctor
