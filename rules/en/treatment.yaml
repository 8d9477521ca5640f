about: How to treat or get rid of something

slots:
  problem: [disease, symptom]
  place: [body_part]
  means: [drug, procedure]
  situation: [state]
  test: [test]

hypotheses:
  - "{problem} is treated with"
  - "To get rid of {problem}, you should"
  - "{means} cures {problem}"

words:
  treatment:
    - treatment | treatments | cure | remedy | solution | solutions | therapy | medicine
    - medication | medications | medicines | drug | drugs | cream | ointment
  treat:
    - treat | treated | cure | cured | get rid | rid of | remove | relieve | overcome
    - eliminate | deal with | stop | reduce | treatment | solve | treating | fix | correct
    - alleviate | ease | control | manage | whiten | lighten | strengthen
  what_to_do:
    - what should I do | what do I do | what can I do | what to do | what shall I do
    - what I do | what should I use | what should I take | what do I use | what can be done
    - what should be done | what should we do | what can we do | what do you advise
    - what do you recommend | what is your advice | what would you advise
    - what are you advising | what advice | what action
  left_in_arabic:
    - malhl | maalhl | maalaj | malalaj | cause and treatment | causes and treatment
    - reason and treatment

questions:
  - id: en.treatment.what
    pattern: what best? best? "way to"|"method of"|"its"? treatment|"treat"
    match:
      - What is the best treatment for acne?
    no_match:
      - I finished the treatment for acne

  - id: en.treatment.exists
    pattern: there_is ..3 treatment
    match:
      - Is there a final cure for eczema?
    no_match:
      - There is no cure, they said

  - id: en.treatment.how
    pattern: how ..4 treat
    match:
      - How can I get rid of dandruff?
    no_match:
      - How does dandruff spread?

  - id: en.treatment.request
    pattern: want ..3 treatment
    match:
      - I want a medicine for cough
    no_match:
      - I took a medicine for cough

  - id: en.treatment.what_to_do
    pattern: what_to_do
    match:
      - My tooth hurts, what should I do?
    no_match:
      - I do what the dentist says

  - id: en.treatment.title
    pattern: ^ "the"? best? "treatment of"|"treatment for"|"cure for"
    match:
      - Treatment of constipation in children
    no_match:
      - I stopped the treatment of acne

  - id: en.treatment.untranslated
    pattern: left_in_arabic
    match:
      - I have back pain Malhl
    no_match:
      - I have back pain

  - id: en.treatment.can_treat
    pattern: possible ..5 "be treated"|"be cured"|"be fixed"|"be corrected"
    unless: [statement]
    match:
      - Can a squint be treated in adults?
    no_match:
      - A squint was treated early

  - id: en.treatment.treats
    pattern: '"does"|"do"|"can" <drug|food|procedure> ..2 "treat"|"cure"|"relieve"'
    match:
      - Does honey cure a cough?
    no_match:
      - Does honey cause a cough?

  - id: en.treatment.way
    pattern: what|there_is ..2 "way to"|"ways to"|"method to" treat
    match:
      - What is the best way to whiten teeth?
    no_match:
      - What is the best way to sleep?

  - id: en.treatment.named
    pattern: what <problem> treatment
    match:
      - What is the acne treatment?
    no_match:
      - What is the acne like?

answers:
  - id: en.treatment.answer_named
    pattern: treat|treatment|"take"|"use" ..5 ( <drug|procedure> )
    extracts: treatment
    match:
      - It is treated with antibiotics
    no_match:
      - It is treated easily
