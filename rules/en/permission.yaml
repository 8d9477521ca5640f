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
    - is it okay to | is it safe to | is it alright to | is this ok to | is this okay to
    - is it allowed | would it be ok to | would it be safe to | can a person | can someone
    - can people | can a child | can children | can you give | can we | can my | should I
    - should he | should she | am I allowed to | could they | if I can | is it safe for
    - is it ok for | is advisable to | do you advise me to | is it permissible
  doing:
    - exercise | practice | play | fast | travel | fly | donate | marry | get married
    - have sex | have intercourse | swim | walk | drive | bathe | work out | lift | run
    - breastfeed | smoke | drink alcohol | go to work | go to school | dye | shower
    - be around
  taking:
    - take | use | give | drink | eat | try | apply | have the vaccine | get the vaccine
    - taken | continue | switch | still take | still use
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
    pattern: may_i ..3 taking
    unless: [asks_which]
    match:
      - Can I take aspirin with an ulcer?
    no_match:
      - What can I take for an ulcer?

  - id: en.permission.given
    pattern: '"can"|"should"|"may" ..5 "be taken"|"be used"|"be given"'
    unless: [asks_which, statement]
    match:
      - Can aspirin be given to a dog?
    no_match:
      - It can be given at night

  - id: en.permission.advise
    pattern: '"do you advise me to"|"is it better for me to"|"is it better to" ..2 taking|doing'
    match:
      - Is it better to take it at night?
    no_match:
      - It is better to take it at night

answers:
  - id: en.permission.answer_verdict
    pattern: ( verdict ) ..2 doing|taking
    extracts: verdict
    match:
      - Yes, you can exercise as usual
    no_match:
      - Exercise is healthy
