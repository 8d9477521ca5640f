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
    - normal | natural | usual | common | typical | abnormal | unusual
    - suitable for my age | appropriate for my age
  other_sense:
    - treatment | remedy | birth | way | herbs | back to | identify | possible | are there
    - is there a cure
  level:
    - dose | dosage | time | age | cost | food | diet

questions:
  - id: en.normality.normal
    pattern: '"is this"|"is it"|"is that"|"are these"|"are they"|"whether this is"|"if this is"|"does this"|"do this"|"if that is" ..4 normal'
    unless: [other_sense]
    match:
      - Is it normal to bleed after an extraction?
    no_match:
      - It is normal for me

  - id: en.normality.subject
    pattern: ^^ "is"|"are" ..14 normal
    unless: [other_sense]
    match:
      - Is a pulse of 95 normal?
    no_match:
      - Is there a natural remedy?

  - id: en.normality.worry
    pattern: '"should I"|"need to"|"cause for"|"should we"|"do I have to"|"something to"|"anything to"|"reason to" "worry"|"be worried"|"concern"|"be concerned"'
    unless: [negative]
    match:
      - Should I worry about this mole?
    no_match:
      - They said no need to worry

  - id: en.normality.problem
    pattern: '"is there a problem"|"is there any problem"|"is this a problem"|"is that a problem"|"is it a problem"|"is normal or"|"normal or not"'
    match:
      - My son sweats at night, is that a problem?
    no_match:
      - There is a problem with my son

  - id: en.normality.usual
    pattern: '"what is"|"what are"|"how much is"|"how much does"|"how much" ..2 "ideal"|"average"|"normal"'
    unless: [other_sense, level]
    match:
      - What is the ideal weight for my height?
    no_match:
      - I am at my ideal weight

  - id: en.normality.weight
    pattern: '"is my" "weight"|"height" ..3 "suitable"|"appropriate"|"ideal"|"perfect"|"healthy"|"ok"'
    match:
      - Is my weight healthy for my age?
    no_match:
      - My weight is healthy

answers:
  - id: en.normality.answer_verdict
    pattern: '"is"|"are" ( negative|"quite"? normal )'
    extracts: verdict
    match:
      - This is quite normal after birth
    no_match:
      - See a doctor
