about: The signs of a condition

slots:
  problem: [disease, state]
  place: [body_part]
  sign: [symptom]

hypotheses:
  - "The symptoms of {problem} include"
  - "{problem} shows itself as"

words:
  signs:
    - symptoms | signs | symptom | sign

questions:
  - id: en.symptoms.what
    pattern: what best|"its"? signs
    match:
      - What are the symptoms of diabetes?
    no_match:
      - I have the symptoms of diabetes

  - id: en.symptoms.recognise
    pattern: '"how" ..3 "know"|"tell"|"make sure" "if"|"that"|"whether"|"I"'
    match:
      - How do I know if I have asthma?
    no_match:
      - I know that I have asthma

  - id: en.symptoms.title
    pattern: ^ "the"? signs "of"
    match:
      - Signs of iron deficiency
    no_match:
      - I noticed signs of a cold

answers:
  - id: en.symptoms.answer_listed
    pattern: signs ..6 ( <symptom> )
    extracts: symptom
    match:
      - Its symptoms include fever
    no_match:
      - The symptoms vary
