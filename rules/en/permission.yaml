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
    - can people | can a child | can children | can we | can my | should I | should he
    - should she | am I allowed to | could they | if I can | is it safe for | is it ok for
    - is advisable to | do you advise me to | is it permissible | do you recommend
    - would you recommend | can you still | can a baby | can a woman | can a diabetic
    - can diabetics | can kids | can one | may he | may she | whether we can | whether I can
    - if I should | if it is ok to | if it is safe to | do you advise | is it advised to
    - is it recommended to | is it possible for me to | can you give it to | can an adult
    - can men | can women | can patients
  doing:
    - exercise | practice | play | fast | travel | fly | donate | marry | get married
    - have sex | have intercourse | swim | walk | drive | bathe | work out | lift | run
    - breastfeed | smoke | drink alcohol | go to work | go to school | dye | shower
    - be around | go swimming | go to the gym | sunbathe | wear | wash | shave | sleep on
    - kiss | give blood | get a tattoo | ride | diving | go back to work | intercourse
    - masturbate | get a massage | drink coffee | have a bath
  taking:
    - take | use | give | drink | eat | try | apply | have the vaccine | get the vaccine
    - taken | continue | switch | still take | still use | using | taking | keep taking
    - consume | put | get a flu shot | get the flu shot | get vaccinated | be vaccinated
  asks_which:
    - what | how | when | which | where | option | what else | what medicine
    - what medication | what medications | what drug | what drugs | what dose | what dosage
    - what food | what foods | what exercises | what cream | which one | which medicine
    - which drug | how much | how many | how long | how often | how soon | what time
    - what age | stop | many mg | many pills | many tablets | many times | times a day
  verdict:
    - you can | you may | you should not | do not | no objection | avoid
  permitted:
    - is it permissible | is it allowed | is it advisable | is it ok to | is it okay to
    - is it alright to | is it safe to | is it wise to | is it a good idea to | is it bad to
    - am I allowed to | would it be ok to | would it be safe to | is that permissible
    - is this permissible | is that allowed | is this allowed
  timed:
    - with | in the morning | at night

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
      - What medicine can I take for a cold?
      - What can I take for an ulcer?

  - id: en.permission.given
    pattern: '"can"|"should"|"may" ..5 "be taken"|"be used"|"be given"'
    unless: [asks_which, statement, timed]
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

  - id: en.permission.verdict
    pattern: permitted
    unless: [asks_which]
    match:
      - Is it wise to postpone the vaccine?
    no_match:
      - When is it safe to drive?

  - id: en.permission.avoid
    pattern: '"should I"|"should he"|"should she"|"do I need to"|"do I have to" "avoid"|"stay away from"|"give up"'
    unless: [asks_which]
    match:
      - Should I avoid saunas?
    no_match:
      - What should I avoid?

  - id: en.permission.for_whom
    pattern: ^^ "is"|"are" ..3 "ok"|"okay"|"allowed"|"suitable"|"contraindicated" "for"|"with"|"in"
    match:
      - Is aspirin suitable for children?
    no_match:
      - Aspirin is suitable for adults

  - id: en.permission.child
    pattern: '"can you"|"can one" "give" ..4 "to" ..2 "child"|"children"|"baby"|"babies"|"infant"|"toddler"'
    match:
      - Can you give aspirin to a toddler?
    no_match:
      - Can you give me an answer?

  - id: en.permission.recommended
    pattern: '"do you advise"|"do you recommend"|"would you advise"|"would you recommend" "me"? "to"|"that"|"wearing"|"using"|"taking"|"having"|"getting"'
    unless: [asks_which]
    match:
      - Do you advise wearing a brace?
    no_match:
      - What would you advise for gout?
      - Do you recommend any vitamins?

  - id: en.permission.have
    pattern: '"can my"|"can a"|"can he"|"can she"|"can children" ..4 "have"|"take" <drug>'
    unless: [asks_which]
    match:
      - Can my 3 year old have ibuprofen?
    no_match:
      - When can my son take aspirin?

  - id: en.permission.vaccine
    pattern: '"should I"|"do I need"|"should my"|"does my"|"can I" ..5 "vaccine"|"vaccinated"|"vaccination"|"flu shot"'
    unless: [asks_which]
    match:
      - Should I get the shingles vaccine?
    no_match:
      - When should I get the vaccine?

answers:
  - id: en.permission.answer_verdict
    pattern: ( verdict ) ..2 doing|taking
    extracts: verdict
    match:
      - Yes, you can exercise as usual
    no_match:
      - Exercise is healthy
