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
  taken:
    - take | use | apply | inject | give | be taking | be taken | be used | be given
  lasting:
    - time | days | weeks | months | years | hours | it take | longer | duration | period
  weaned:
    - breastfeeding | breast | the breast | the bottle | milk | formula
  quitting:
    - give up | give birth
  in_blood:
    - dl | per dl | deciliter | decilitre | per deciliter | per decilitre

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
    pattern: '"how"|"when"|"how often"|"what time" "to"|"do I"|"should I"|"can I"|"do you"|"should you"|"should one"|"should he"|"should she"|"is it best to" "take"|"use"|"apply"|"inject"|"give"'
    unless: [recounted, quitting]
    match:
      - How do I use the inhaler?
    no_match:
      - The nurse showed me how to inject it
      - I use the inhaler
      - How do I give up sweets?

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
    pattern: '"if I"|"I" "forget a dose"|"miss a dose"|"missed a dose"|"forgot a dose"|"accidentally took"|"took a double dose"'
    match:
      - What if I miss a dose?
    no_match:
      - I never miss a dose

  - id: en.dosage.usage
    pattern: what|want|enquire|"how" ..5 "usage"|"directions for"|"instructions for"|"method of use"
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
    pattern: what ..2 "method of use"|"way to take"|"way to use"|"way of taking"|"way of using"|"method of taking"
    match:
      - What is the right way to take iron?
    no_match:
      - There is a way to take iron

  - id: en.dosage.too_much
    pattern: ^^ "is"|"are"|"would" ..8 "too much"|"too high a dose"|"an overdose"|"too many"
    unless: [statement]
    match:
      - Is 800 mg of ibuprofen too much?
    no_match:
      - It is too much

  - id: en.dosage.much
    pattern: '"how much"|"how many"|"how often"|"how frequently" ..6 taken'
    unless: [lasting]
    match:
      - How many of these can I take in a day?
    no_match:
      - How much time does it take?

  - id: en.dosage.quantity
    pattern: what "amount of"|"quantity of" ..6 taken|"used"|"taken"
    match:
      - What amount of zinc should be taken?
    no_match:
      - I take a small amount of zinc

  - id: en.dosage.meals
    pattern: '"before or after"|"with or without" "food"|"meals"|"a meal"|"eating"|"breakfast"'
    match:
      - Do I take it before or after meals?
    no_match:
      - I take it after meals

  - id: en.dosage.change
    pattern: '"can I"|"should I"|"can we"|"should we"|"safe to"|"ok to" "increase"|"raise"|"lower"|"reduce"|"double"|"change"|"halve" ..2 dose'
    match:
      - Should I double the dose?
    no_match:
      - My doctor doubled the dose

  - id: en.dosage.overdose
    pattern: '"is that"|"is this"|"is it"|"can you"|"can I" "too much"|"overdose"'
    match:
      - I took four pills, is that too much?
    no_match:
      - I worry too much

  - id: en.dosage.asked
    pattern: ^^ what|whether ..10 "dosage"|"dosing"|"the dose"|"high dose"|"low dose"|"safe dose"|"maximum dose"|"right dose" ..3 $$
    match:
      - Is 50 mg the usual dosage?
    no_match:
      - My dosage is 50 mg

  - id: en.dosage.this_dose
    pattern: '"is that"|"is this"|"is it" "a"|"the" ..1 dose'
    match:
      - I take 50 mg, is that a high dose?
    no_match:
      - That is a high dose

  - id: en.dosage.most
    pattern: what "most"|"maximum" ..6 taken
    match:
      - What is the most aspirin I can take?
    no_match:
      - What is the most common cold?

  - id: en.dosage.time_of_day
    pattern: '"should"|"better to"|"best to"|"do I" ..6 "take"|"taken" ..3 "in the morning"|"at night"|"at bedtime"|"with food"|"on an empty stomach"'
    unless: [statement]
    match:
      - Should iron be taken with food?
    no_match:
      - I should take it with food

  - id: en.dosage.split
    pattern: '"can"|"ok to"|"safe to" ..4 "be cut"|"be split"|"be crushed"|"be chewed"'
    unless: [statement]
    match:
      - Can these pills be crushed?
    no_match:
      - They can be crushed

  - id: en.dosage.taper
    pattern: how|what|want|"help" ..6 "taper"|"tapering"|"wean off"|"weaning off"|"weaned off"|"wean myself off"
    unless: [recounted, weaned]
    match:
      - What is the safest way to taper?
    no_match:
      - How do I wean off breastfeeding?

  - id: en.dosage.how_used
    pattern: '"how" "it is"|"is it"|"they are"|"are they"|"to be" "used"|"taken"|"given"|"applied"'
    unless: [recounted]
    match:
      - I bought the gel, how is it applied?
    no_match:
      - The nurse explained how it is given

answers:
  - id: en.dosage.answer_amount
    pattern: ( <number> "mg"|"ml"|"mcg"|"grams"|"units"|"tablets" )
    unless: [in_blood]
    extracts: dose
    match:
      - Take 500 mg after food
    no_match:
      - Take it after food
      - Your glucose is 90 mg/dL
