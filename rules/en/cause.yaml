about: Why something happens

slots:
  problem: [disease, symptom]
  place: [body_part]
  situation: [state, drug, procedure, test]

hypotheses:
  - "{problem} is caused by"
  - "The reason for {problem} is"
  - "{problem} in the {place} results from"

words:
  cause:
    - cause | causes | reason | reasons | explanation | caused | source
  reported:
    - that is why | that's why | this is why | know why
  left_in_arabic:
    - maspb | masbb | maspabh | maspabha | maaspab | maaspabha | malspb | maalspb

questions:
  - id: en.cause.what
    pattern: what best? cause
    match:
      - What are the causes of hair loss?
    no_match:
      - The cold causes my cough

  - id: en.cause.why
    pattern: '"why"'
    unless: [reported]
    match:
      - Why do my hands shake?
    no_match:
      - That is why I stopped

  - id: en.cause.request
    pattern: want ..3 "know"|"explain"|"clarify" article? cause
    match:
      - I want to know the reason for this itching
    no_match:
      - I do not know the reason

  - id: en.cause.due_to
    pattern: '"is it"|"is this"|"is that"|"could it be"|"can it be" because_of'
    match:
      - Is it because of the pills?
    no_match:
      - It is because of the pills

  - id: en.cause.title
    pattern: ^ "the"? "causes of"|"cause of"|"reasons for"|"reason for"
    match:
      - Causes of ringing in the ears
    no_match:
      - I read about the causes of acne

  - id: en.cause.untranslated
    pattern: left_in_arabic
    match:
      - Maspb pain in the knee
    no_match:
      - Pain in the knee

  - id: en.cause.could_be
    pattern: '"what could be"|"what can be"|"what might be"|"is there" article? cause'
    match:
      - What could be the reason for my dizziness?
    no_match:
      - It could be the reason

  - id: en.cause.suspect
    pattern: whether <problem> ..2 because_of
    unless: [statement]
    match:
      - Is back pain caused by sitting?
    no_match:
      - Back pain is caused by sitting

answers:
  - id: en.cause.answer_due_to
    pattern: because_of|"causes" ..4 ( <disease|symptom|state|drug> )
    extracts: cause
    match:
      - It may be due to anemia
    no_match:
      - It will pass
