about: Whether and when pregnancy can happen

slots:
  situation: [state]
  problem: [disease, symptom]
  means: [drug, procedure, test]
  place: [body_part]

hypotheses:
  - "Pregnancy is possible with {problem}"
  - "The chance of pregnancy during {situation} is"

words:
  conceive:
    - get pregnant | become pregnant | be pregnant | conceive | pregnancy occur
    - pregnancy happen | have children | getting pregnant | get pregnancy | got pregnant
    - have a baby | have a child | have kids | pregnancy occurs | cause pregnancy
    - fall pregnant | chances of pregnancy | chance of pregnancy | to conceive
    - pregnancy with twins

questions:
  - id: en.conception.can
    pattern: possible|"how"|"will"|"chances of"|"is it" ..6 conceive
    unless: [statement]
    match:
      - Can I get pregnant while breastfeeding?
    no_match:
      - I can not get pregnant

  - id: en.conception.now
    pattern: '"am I pregnant"|"is she pregnant"|"is there a pregnancy"|"is this pregnancy"|"do I pregnant"'
    match:
      - My period is late, am I pregnant?
    no_match:
      - I am pregnant

  - id: en.conception.days
    pattern: what|"when is"|"when are"|"how"|enquire|"to know" ..3 "days of ovulation"|"ovulation days"|"fertile days"|"time of ovulation"|"date of ovulation"|"day of ovulation"
    match:
      - How to calculate ovulation days?
    no_match:
      - I have pain on ovulation days

  - id: en.conception.either
    pattern: '"pregnant or not"|"is it pregnancy"|"could I be pregnant"|"a sign of pregnancy"'
    match:
      - I want to know if I am pregnant or not
    no_match:
      - I am not pregnant

answers:
  - id: en.conception.answer_chance
    pattern: ( negative? possible|"chance" ) ..2 conceive|"pregnancy"
    extracts: verdict
    match:
      - Yes, you can get pregnant
    no_match:
      - See your doctor
