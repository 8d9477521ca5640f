about: How much of a drug to take, and how

slots:
  drug: [drug]
  problem: [disease, symptom, state]

hypotheses:
  - "The dose of {drug} is"
  - "{drug} is taken once a day"

words:
  dose:
    - dose | doses | dosage

questions:
  - id: en.dosage.what
    pattern: what|"how much" ..3 dose
    match:
      - What is the right dose of vitamin D?
    no_match:
      - I missed a dose

  - id: en.dosage.count
    pattern: '"how many" "pills"|"tablets"|"times a day"|"capsules"'
    match:
      - How many tablets should I take?
    no_match:
      - I take two tablets

  - id: en.dosage.how
    pattern: '"how"|"when" "to"|"do I"|"should I"|"can I" "take"|"use"'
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

answers:
  - id: en.dosage.answer_amount
    pattern: ( <number> "mg"|"ml"|"mcg"|"grams"|"units"|"tablets" )
    extracts: dose
    match:
      - Take 500 mg after food
    no_match:
      - Take it after food
