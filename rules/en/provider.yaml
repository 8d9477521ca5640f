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
    - specialization | speciality | department | dentist | therapist | psychiatrist
    - gynecologist | urologist | cardiologist | ER | emergency room | urgent care
    - medical attention | medical help
  reported:
    - said | told | prescribed | gave | diagnosed | see a
  find:
    - find | recommend | refer me to | locate | suggest | looking for | name of | list of
    - know of | is there | are there | direct me to
  reading:
    - find information | find more | learn | read | find info | get information | get more

questions:
  - id: en.provider.which
    pattern: '"which"|"what kind of"|"what type of"|"what sort of"|"who is the"|"what is the"|"what" best|"medical"|"competent"? doctor'
    unless: [reported]
    match:
      - Which doctor treats dizziness?
    no_match:
      - A pill which doctor gave me

  - id: en.provider.visit
    pattern: '"should I"|"do I need to"|"should she"|"should he"|"should we"|"do I have to"|"is it necessary to"|"does he need to"|"does she need to"|"when to"|"should I take him"|"should I take her" "see"|"visit"|"go to"|"go back to"|"go see"|"consult"|"call"|"seek"|"to" ..2 doctor'
    match:
      - Should I see a doctor?
    no_match:
      - I will see a doctor

  - id: en.provider.where
    pattern: '"where can I"|"where do I"|"where should I"|"where can we"|"where can one"|"where to go"|"where to buy"|"where to get"|"where to find"|"who should I see"|"who can I see"|"who do I see"|"who treats"|"who can help"|"who should I contact"|"who should I talk to"|"who can I contact"'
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

  - id: en.provider.any
    pattern: '"any"|"which"|"what" ..1 doctor "should"|"must"|"do I"|"to go"|"to see"|"to consult"'
    match:
      - To what doctor should I turn?
    no_match:
      - I asked what the doctor thought

  - id: en.provider.need
    pattern: want|"do I need" ..1 "a"|"the best"|"the name of a" best? doctor
    unless: [reported]
    match:
      - I need a good dermatologist near Leeds
    no_match:
      - I need a rest, the doctor said

  - id: en.provider.obtain
    pattern: '"how can I"|"how do I"|"where can you"|"where could I"|"where do you"|"where can he"|"where can she" "buy"|"purchase"|"obtain"|"order"'
    match:
      - How can I obtain this vaccine?
    no_match:
      - I buy it online

  - id: en.provider.anyone
    pattern: there_is|want ..4 "specializes in"|"specialises in"|"specializing in"
    match:
      - Do you know anyone who specializes in ataxia?
    no_match:
      - I saw a doctor who specializes in gout

answers:
  - id: en.provider.answer_refer
    pattern: '"see"|"consult"|"visit" article? ( <body_part> doctor )'
    extracts: specialist
    match:
      - See an eye doctor
    no_match:
      - Wash your eye
