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
    - symptoms | signs | symptom | sign | warning signs | manifestations
  pointing:
    - is this | is it | is that | are they | are these | could this | could it
  pointing_at:
    - these | this | my | for | of | causing

questions:
  - id: en.symptoms.what
    pattern: what best|"its"|"their"? best? signs
    match:
      - What are the symptoms of diabetes?
    no_match:
      - I have the symptoms of diabetes

  - id: en.symptoms.recognise
    pattern: '"how" ..3 "know"|"tell"|"make sure"|"be sure"|"find out"|"recognize" "if"|"that"|"whether"|"I"|"my"|"when"|"you"'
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
    pattern: ^^ opener? "is"|"are"|"does"|"do"|"can"|"could" ..16 "a symptom of"|"one of the symptoms"|"of the signs"|"from the signs of"|"a sign of"|"pregnancy signs"
    unless: [statement, pointing]
    match:
      - Is itching a symptom of diabetes?
    no_match:
      - It is a symptom of diabetes

  - id: en.symptoms.like
    pattern: '"what does"|"what do" ..4 "feel like"|"look like"'
    match:
      - What does a kidney stone feel like?
    no_match:
      - I feel like a fool

  - id: en.symptoms.exist
    pattern: '"are there"|"is there" "any"? best? signs "of"|"for"|"that"'
    match:
      - Are there any early signs of glaucoma?
    no_match:
      - There are no signs of it
      - Are there any symptoms after the injection?

  - id: en.symptoms.watch
    pattern: what ..3 "watch for"|"watch out for"|"look out for"
    match:
      - What should we watch for after a fall?
    no_match:
      - We watch for a fever

  - id: en.symptoms.late
    pattern: '"what is"|"what are"|"and its"|"and their" ..3 "symptoms"'
    unless: [pointing_at]
    match:
      - What are lupus symptoms like?
    no_match:
      - What are these symptoms?

answers:
  - id: en.symptoms.answer_listed
    pattern: signs ..6 ( <symptom> )
    extracts: symptom
    match:
      - Its symptoms include fever
    no_match:
      - The symptoms vary
