about: Whether something that the asker has heard is true

slots:
  subject: [disease, symptom, drug, procedure, food, test, state]

hypotheses:
  - "What is said of {subject} is not true"

words:
  is_it_true:
    - is it true | is this true | is that true | is this really true | is it really true
    - how true is | is there any truth | is it a myth | is this a myth | true or false
  verdict:
    - not true | is true | a myth | no evidence | a misconception

questions:
  - id: en.verification.is_it_true
    pattern: is_it_true
    match:
      - Is it true that carrots improve eyesight?
      - I read that milk thickens mucus. Is that true?
      - Is there any truth in the claim about garlic?
    no_match:
      - It is true that I smoke

answers:
  - id: en.verification.answer_verdict
    pattern: ( verdict )
    extracts: verdict
    match:
      - That is a myth
    no_match:
      - Ask your doctor
