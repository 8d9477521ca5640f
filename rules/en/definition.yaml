about: What something is

slots:
  subject: [disease, test, procedure, drug, symptom, body_part]

hypotheses:
  - "{subject} is a condition in which"
  - "{subject} means"

words:
  meaning:
    - what is the meaning | what is meant | what does it mean | what does this mean
    - what does that mean | what is the definition | what the meaning | what do you mean

questions:
  - id: en.definition.term
    pattern: '"what is"|"what are" "a"|"an"|"the"? "disease"? <disease|procedure> $'
    match:
      - What is vitiligo?
    no_match:
      - What is vitiligo treated with?

  - id: en.definition.meaning
    pattern: meaning
    match:
      - What is meant by a tilted uterus?
    no_match:
      - I have a tilted uterus

  - id: en.definition.about
    pattern: '"information" "about"|"on"'
    match:
      - I want information about lupus
    no_match:
      - Thanks for the information

  - id: en.definition.kinds
    pattern: what "types"|"kinds" "of"
    match:
      - What are the types of epilepsy?
    no_match:
      - I tried many types of pills

answers:
  - id: en.definition.answer_is
    pattern: <subject> "is a"|"is an"|"means"|"refers to"
    match:
      - Vitiligo is a loss of pigment
    no_match:
      - Vitiligo spreads slowly
