about: What is safe in pregnancy and breastfeeding

slots:
  means: [drug, food, procedure, test, disease]
  situation: [state, symptom]

hypotheses:
  - "{means} is safe during pregnancy"
  - "{means} affects the fetus"

words:
  during:
    - during pregnancy | in pregnancy | while pregnant | for pregnant | while breastfeeding
    - during breastfeeding | during lactation | while nursing | when pregnant
    - while I am pregnant | if pregnant | if I am pregnant | with breastfeeding
    - in early pregnancy | during my pregnancy | during the pregnancy | for a pregnant
    - to pregnant | on pregnant | while expecting | when breastfeeding | for nursing mothers
    - for breastfeeding | while I am breastfeeding | first trimester | second trimester
    - third trimester | for nursing
  harm:
    - affect | affects | effect | impact | harm | harmful | safe | risk | danger | dangerous
    - hurt | damage | harms | hurts | influence | birth defects
  baby:
    - fetus | foetus | embryo | unborn | breastfeeding | unborn baby | unborn child
    - my pregnancy | breast milk | pregnant woman | pregnant women
  conceiving:
    - get pregnant | become pregnant | conceive | how | what

questions:
  - id: en.pregnancy_safety.allowed
    pattern: possible|"is"|"are"|"does"|"should I" ..8 "safe"|"take"|"use"|"harmful"|"eat"|"allowed"|"ok"|"okay"|"drink"|"dangerous"|"bad"|"taken"|"used" ..6 during
    unless: [statement]
    match:
      - Can I take ibuprofen during pregnancy?
    no_match:
      - Can I take ibuprofen at night?

  - id: en.pregnancy_safety.baby
    pattern: whether|what ..7 harm ..3 baby
    unless: [statement]
    match:
      - Do X-rays affect the fetus?
    no_match:
      - Do X-rays affect the eyes?

  - id: en.pregnancy_safety.activity
    pattern: '"can I"|"can you"|"can a woman"|"is it ok to"|"is it safe to"|"should I" ..6 during'
    unless: [conceiving]
    match:
      - Can I dye my hair while pregnant?
    no_match:
      - Can I get pregnant while breastfeeding?

  - id: en.pregnancy_safety.expecting
    pattern: '"I am"|"I''m" ..3 "pregnant"|"breastfeeding" ..12 "can I"|"is it safe"|"is it ok"|"safe to" ..1 "take"|"use"|"eat"|"drink"|"travel"|"fly"'
    unless: [conceiving]
    match:
      - I am six weeks pregnant, can I take aspirin?
    no_match:
      - I am pregnant and I take aspirin

  - id: en.pregnancy_safety.heading
    pattern: ^ ..1 <drug|food|procedure> ..1 "and"|"in"|"during"|"while" "pregnancy"|"breastfeeding"|"pregnant"|"nursing" $$
    unless: [personal]
    match:
      - Ibuprofen and pregnancy
    no_match:
      - I took ibuprofen during pregnancy

  - id: en.pregnancy_safety.safe
    pattern: '"safe"|"harmful" "for"|"to" "the"|"my"|"a"? baby'
    unless: [statement, negative]
    match:
      - Hair dye, safe for the fetus?
    no_match:
      - It is safe for the fetus

answers:
  - id: en.pregnancy_safety.answer_verdict
    pattern: ( negative? harm ) ..4 during|baby
    extracts: verdict
    match:
      - It does not affect the fetus
    no_match:
      - It is sold everywhere
