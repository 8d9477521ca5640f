about: Which doctor to see, or where to go

slots:
  problem: [disease, symptom, procedure, test]
  place: [body_part]

hypotheses:
  - "See a specialist in {problem}"
  - "The doctor who treats {problem} is"

words:
  doctor:
    - doctor | specialist | specialty | hospital | clinic
  reported:
    - said | told | prescribed | gave

questions:
  - id: en.provider.which
    pattern: '"which"|"what kind of"|"who is the"|"what is the" best? doctor'
    unless: [reported]
    match:
      - Which doctor treats dizziness?
    no_match:
      - A pill which doctor gave me

  - id: en.provider.visit
    pattern: '"should I"|"do I need to" "see"|"visit"|"go to"|"consult" ..1 doctor'
    match:
      - Should I see a doctor?
    no_match:
      - I will see a doctor

  - id: en.provider.where
    pattern: '"where can I"|"where do I"|"where should I"'
    match:
      - Where can I find an autism centre?
    no_match:
      - I found a centre

answers:
  - id: en.provider.answer_refer
    pattern: '"see"|"consult"|"visit" article? ( <body_part> doctor )'
    extracts: specialist
    match:
      - See an eye doctor
    no_match:
      - Wash your eye
