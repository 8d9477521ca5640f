about: How much of a drug to take, and how

slots:
  drug: [drug]
  problem: [disease, symptom, state]

hypotheses:
  - "The dose of {drug} is"
  - "{drug} is taken once a day"

words:
  dose:
    - dose | doses | dosage | dosing | dosages | maximum amount | daily amount
    - right amount | strength
  stop:
    - stop | stop taking | stop using | quit | discontinue | taper | taper off | wean off
    - wean | come off | get off | cut | split | crush | double | skip

questions:
  - id: en.dosage.what
    pattern: what|"how much"|enquire|"is this the"|"is that the" ..4 dose
    match:
      - What is the right dose of vitamin D?
    no_match:
      - I missed a dose

  - id: en.dosage.count
    pattern: '"how many" "pills"|"tablets"|"times a day"|"capsules"|"mg"|"milligrams"|"units"|"drops"|"times per day"'
    match:
      - How many tablets should I take?
    no_match:
      - I take two tablets

  - id: en.dosage.how
    pattern: '"how"|"when"|"how often" "to"|"do I"|"should I"|"can I"|"do you"|"should you"|"should one" "take"|"use"|"apply"|"inject"|"give"'
    match:
      - How do I use the inhaler?
    no_match:
      - I use the inhaler

  - id: en.dosage.time
    pattern: what best? "time to take"|"time to use"
    match:
      - What is the best time to take iron?
    no_match:
      - I have no time to take iron

  - id: en.dosage.amount
    pattern: '"how much" ..2 <drug>'
    match:
      - How much ibuprofen can a child have?
    no_match:
      - How much water is enough?

  - id: en.dosage.used
    pattern: '"how should"|"how is"|"when should" ..5 "be taken"|"be used"|"be given"|"taken"|"administered"'
    match:
      - How should warfarin be taken?
    no_match:
      - How should I feel?

  - id: en.dosage.stop
    pattern: '"can I"|"should I"|"how to"|"how do I"|"how can I"|"safe to"|"ok to"|"when to" ..1 stop ..2 <drug>|"taking"|"using"|"medication"|"medicine"|"pills"|"tablet"|"tablets"'
    match:
      - How do I taper off prednisone?
    no_match:
      - How do I stop snoring?

  - id: en.dosage.missed
    pattern: '"if I"|"I" "forget a dose"|"miss a dose"|"missed a dose"|"forgot a dose"'
    match:
      - What if I miss a dose?
    no_match:
      - I never miss a dose

  - id: en.dosage.usage
    pattern: what|want|enquire ..5 "usage"|"directions for"|"instructions for"
    match:
      - Please send the directions for this powder
    no_match:
      - The directions for this powder are clear

  - id: en.dosage.heading
    pattern: ^ ..3 "dose"|"dosage"|"dosing"|"tapering"|"weaning off" ..4 $$
    unless: [personal]
    match:
      - Amoxicillin dosage for children
    no_match:
      - My dose was raised

  - id: en.dosage.method
    pattern: what ..2 "method of use"|"way to take"|"way to use"|"way of taking"
    match:
      - What is the right way to take iron?
    no_match:
      - There is a way to take iron

  - id: en.dosage.too_much
    pattern: '"is"|"are"|"would" ..6 "too much"|"too high a dose"|"an overdose"'
    unless: [statement]
    match:
      - Is 800 mg of ibuprofen too much?
    no_match:
      - It is too much

answers:
  - id: en.dosage.answer_amount
    pattern: ( <number> "mg"|"ml"|"mcg"|"grams"|"units"|"tablets" )
    extracts: dose
    match:
      - Take 500 mg after food
    no_match:
      - Take it after food
