about: Which doctor to see, or where to go

slots:
  problem: [disease, symptom, procedure, test]
  place: [body_part]

hypotheses:
  - "See a specialist in {problem}"
  - "The doctor who treats {problem} is"

words:
  doctor:
    - doctor | specialist | specialty | hospital | clinic | doctors | specialists
    - physician | physicians | surgeon | surgeons | center | centers | hospitals | clinics
    - expert | experts | dermatologist | neurologist | support group | support groups
  reported:
    - said | told | prescribed | gave
  find:
    - find | recommend | refer me to | locate | suggest | looking for | name of | list of
    - know of | is there | are there | direct me to
  reading:
    - find information | find more | learn | read | find info | get information | get more

questions:
  - id: en.provider.which
    pattern: '"which"|"what kind of"|"what type of"|"who is the"|"what is the"|"what" best? doctor'
    unless: [reported]
    match:
      - Which doctor treats dizziness?
    no_match:
      - A pill which doctor gave me

  - id: en.provider.visit
    pattern: '"should I"|"do I need to"|"should she"|"should he"|"should we"|"do I have to" "see"|"visit"|"go to"|"consult"|"call" ..2 doctor'
    match:
      - Should I see a doctor?
    no_match:
      - I will see a doctor

  - id: en.provider.where
    pattern: '"where can I"|"where do I"|"where should I"|"where can we"|"where to go"|"who should I see"|"who can I see"|"who treats"'
    unless: [reading]
    match:
      - Where can I find an autism centre?
    no_match:
      - I found a centre

  - id: en.provider.find
    pattern: find "a"|"an"|"any"|"the"? "good"|"best"? doctor
    unless: [reported]
    match:
      - Can you recommend a specialist in Ohio?
    no_match:
      - I saw a specialist in Ohio

answers:
  - id: en.provider.answer_refer
    pattern: '"see"|"consult"|"visit" article? ( <body_part> doctor )'
    extracts: specialist
    match:
      - See an eye doctor
    no_match:
      - Wash your eye
