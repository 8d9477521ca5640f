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
    pattern: ^^ "the"? best? signs "of"
    match:
      - Signs of iron deficiency
    no_match:
      - I noticed signs of a cold

  - id: en.symptoms.request
    pattern: want|enquire ..3 signs "of"
    match:
      - I want to know the symptoms of gout
    no_match:
      - I have the symptoms of gout

  - id: en.symptoms.heading
    pattern: ^ ..3 "symptoms" $$
    unless: [personal]
    match:
      - Lupus symptoms
    no_match:
      - My symptoms

  - id: en.symptoms.one_of
    pattern: '"is"|"are"|"does" ..8 "a symptom of"|"one of the symptoms"|"from the signs of"|"symptoms of a"'
    unless: [statement]
    match:
      - Is itching a symptom of diabetes?
    no_match:
      - It is a symptom of diabetes

answers:
  - id: en.symptoms.answer_listed
    pattern: signs ..6 ( <symptom> )
    extracts: symptom
    match:
      - Its symptoms include fever
    no_match:
      - The symptoms vary
