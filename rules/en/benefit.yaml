about: What something is good for, and whether it works

slots:
  means: [drug, food, procedure, state]
  problem: [disease, symptom]
  place: [body_part]

hypotheses:
  - "{means} is good for"
  - "{means} is used to treat {problem}"

words:
  works:
    - useful | effective | beneficial | helpful | good for
  asks_for_one:
    - is there | are there | what

questions:
  - id: en.benefit.what
    pattern: what "benefit"|"benefits"|"uses"|"usefulness"|"use of"|"function"
    match:
      - What are the benefits of ginger?
    no_match:
      - I tried ginger with no benefit

  - id: en.benefit.works
    pattern: '"is"|"are" ..5 works'
    unless: [statement, asks_for_one]
    match:
      - Is honey good for a cough?
    no_match:
      - Is there an effective cream?

  - id: en.benefit.pros
    pattern: '"pros and cons"|"advantages of"'
    match:
      - What are the pros and cons of braces?
    no_match:
      - Braces have advantages

answers:
  - id: en.benefit.answer_for
    pattern: works|"used"|"helps" ..3 ( <problem> )
    extracts: use
    match:
      - Ginger helps with nausea
    no_match:
      - Ginger is a root
