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
    - useful | effective | beneficial | helpful | good for | recommended for | helps in
    - conducive to | suitable for me
  asks_for_one:
    - is there | are there | what
  relative:
    - which is | which are

questions:
  - id: en.benefit.what
    pattern: what "benefit"|"benefits"|"uses"|"usefulness"|"use of"|"function"
    match:
      - What are the benefits of ginger?
    no_match:
      - I tried ginger with no benefit

  - id: en.benefit.works
    pattern: '"is"|"are" ..7 works'
    unless: [statement, asks_for_one]
    match:
      - Is honey good for a cough?
    no_match:
      - Is there an effective cream?

  - id: en.benefit.pros
    pattern: '"pros and cons"|"advantages of"|"advantages and disadvantages"'
    match:
      - What are the pros and cons of braces?
    no_match:
      - Braces have advantages

  - id: en.benefit.helps
    pattern: '"does"|"do"|"can"|"will"|"would"|"are" ..2 <means> ..6 "help"|"helps"|"work"|"benefit"|"improve"'
    unless: [statement]
    match:
      - Does ginger help with nausea?
    no_match:
      - Ginger does help with nausea

  - id: en.benefit.used_for
    pattern: what ..5 "used for"|"prescribed for"|"good for"|"indicated for"|"used to treat"
    unless: [relative]
    match:
      - What is metformin used for?
    no_match:
      - It is used for diabetes

  - id: en.benefit.indication
    pattern: what|want|enquire ..4 "indication"|"indications"|"purpose of"
    match:
      - What are the indications of this powder?
    no_match:
      - There is no indication for it

  - id: en.benefit.opinion
    pattern: '"what do you think" "of"|"about" ..2 <drug|procedure|food>'
    match:
      - What do you think of melatonin?
    no_match:
      - What do you think of me?

answers:
  - id: en.benefit.answer_for
    pattern: works|"used"|"helps" ..3 ( <problem> )
    extracts: use
    match:
      - Ginger helps with nausea
    no_match:
      - Ginger is a root
