about: What is safe in pregnancy and breastfeeding

slots:
  means: [drug, food, procedure, test, disease]
  situation: [state, symptom]

hypotheses:
  - "{means} is safe during pregnancy"
  - "{means} affects the fetus"

words:
  during:
    - during pregnancy | in pregnancy | while pregnant | for pregnant
    - while breastfeeding | during breastfeeding | during lactation | while nursing
    - when pregnant | while I am pregnant | if pregnant | if I am pregnant
    - with breastfeeding | in early pregnancy
  harm:
    - affect | affects | effect | impact | harm | harmful | safe | risk | danger | dangerous
    - hurt
  baby:
    - fetus | foetus | embryo | unborn | breastfeeding

questions:
  - id: en.pregnancy_safety.allowed
    pattern: possible|"is"|"are"|"does" ..6 "safe"|"take"|"use"|"harmful"|"eat"|"allowed"|"ok" ..5 during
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

answers:
  - id: en.pregnancy_safety.answer_verdict
    pattern: ( negative? harm ) ..4 during|baby
    extracts: verdict
    match:
      - It does not affect the fetus
    no_match:
      - It is sold everywhere
