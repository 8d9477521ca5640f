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
    - pregnancy with twins | becoming pregnant | conceiving | get her pregnant
    - having children | having a baby | father a child | father children
    - pregnancy possible | occurrence of pregnancy | for pregnancy to occur | be fertile
    - be infertile | to reproduce | procreation | procreate | beget
  fertile_time:
    - days of ovulation | ovulation days | fertile days | time of ovulation
    - date of ovulation | day of ovulation | period of ovulation | ovulation period
    - ovulation date | fertile window | I ovulate | most fertile | due date
    - days of intercourse | days when the pregnancy | expected ovulation
  expecting:
    - during | in | while | for | am | was | is pregnant | test | prevent | after | before
    - a pregnant | of the

questions:
  - id: en.conception.can
    pattern: possible|"how"|"will"|"chances of"|"chance of"|"hope of"|"is it"|"does"|"best time" ..8 conceive
    unless: [statement]
    match:
      - Can I get pregnant while breastfeeding?
    no_match:
      - I can not get pregnant

  - id: en.conception.now
    pattern: '"am I pregnant"|"is she pregnant"|"is there a pregnancy"|"is there pregnancy"|"is this pregnancy"|"is this a pregnancy"|"is it a pregnancy"|"do I pregnant"|"know if I am pregnant"|"am I infertile"|"am I fertile"'
    match:
      - My period is late, am I pregnant?
    no_match:
      - I am pregnant

  - id: en.conception.days
    pattern: what|"when is"|"when are"|"when do"|"when am"|"when will"|"how"|enquire|"to know" ..3 fertile_time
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

  - id: en.conception.opening
    pattern: ^^ "is"|"are"|"do" ..16 "to conceive"|"to get pregnant"
    unless: [statement]
    match:
      - Is once a week often enough to get pregnant?
    no_match:
      - I hope to get pregnant

  - id: en.conception.chance
    pattern: '"is it possible"|"is there"|"what is the"|"what are the"|"what are my" ..1 "possibility"|"chance"|"chances"|"probability"|"likelihood"|"odds"? "of"? "pregnancy"|"pregnant"'
    match:
      - Is there a possibility of pregnancy?
    no_match:
      - There is no possibility of pregnancy

  - id: en.conception.calculate
    pattern: '"calculate"|"calculating" ..3 "pregnancy"|"ovulation"'
    match:
      - Please help me calculate my ovulation
    no_match:
      - I calculate my calories

  - id: en.conception.trying
    pattern: '"trying to conceive"|"trying to get pregnant"|"trying for a baby" ..20 "chances"|"what can"|"what should"|"how"'
    match:
      - We are trying to conceive, what are the chances at forty?
    no_match:
      - We are trying to conceive

  - id: en.conception.wondered
    pattern: wonder ..6 conceive
    match:
      - I wonder if I can still have children
    no_match:
      - I wonder if it hurts

  - id: en.conception.possible
    pattern: possible|"do you get"|"does it get" ..2 "pregnancy"|"pregnant"
    unless: [statement, expecting]
    match:
      - Could a pregnancy follow from this?
    no_match:
      - Can I fly while pregnant?

  - id: en.conception.happens
    pattern: ^^ opener? auxiliary ..16 "pregnancy occur"|"pregnancy occurs"|"pregnancy happen"|"pregnancy possible"|"happen to carry"
    unless: [statement]
    match:
      - Does pregnancy occur during a period?
    no_match:
      - It is rare that pregnancy does occur

answers:
  - id: en.conception.answer_chance
    pattern: ( negative? possible|"chance" ) ..2 conceive|"pregnancy"
    extracts: verdict
    match:
      - Yes, you can get pregnant
    no_match:
      - See your doctor
