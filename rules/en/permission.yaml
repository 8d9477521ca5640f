about: Whether an activity or a drug is allowed for someone

slots:
  means: [state, drug, food, procedure]
  problem: [disease, symptom]
  place: [body_part]

hypotheses:
  - "{means} is allowed"
  - "People with {problem} need not avoid {means}"

words:
  may_i:
    - can I | may I | could I | can he | can she | is it possible to | is it ok to
    - is it permissible to | is it allowed to | is it advisable to | can a patient
  doing:
    - exercise | practice | play | fast | travel | fly | donate | marry | get married
    - have sex | have intercourse | swim | walk | drive | bathe
  taking:
    - take | use | give | drink | eat
  asks_which:
    - what | how | when | which | where
  verdict:
    - you can | you may | you should not | do not | no objection | avoid

questions:
  - id: en.permission.activity
    pattern: may_i ..3 doing
    unless: [asks_which]
    match:
      - Can I swim with an ear infection?
    no_match:
      - When can I swim again?

  - id: en.permission.drug
    pattern: may_i ..1 taking
    unless: [asks_which]
    match:
      - Can I take aspirin with an ulcer?
    no_match:
      - What can I take for an ulcer?

answers:
  - id: en.permission.answer_verdict
    pattern: ( verdict ) ..2 doing|taking
    extracts: verdict
    match:
      - Yes, you can exercise as usual
    no_match:
      - Exercise is healthy
