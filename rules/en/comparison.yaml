about: How two things differ, or which is better

slots:
  subject: [drug, procedure, disease, test, food, state]
  complaint: [symptom]
  place: [body_part]

hypotheses:
  - "{subject} differs in that"
  - "{subject} is better than"

questions:
  - id: en.comparison.difference
    pattern: what|there_is article? "difference"
    match:
      - What is the difference between MRI and CT?
    no_match:
      - I felt no difference

  - id: en.comparison.which
    pattern: '"which is better"|"whichever is better"|"which is best"|"which one is better"'
    match:
      - Which is better, pills or the IUD?
    no_match:
      - The IUD is better for me

  - id: en.comparison.alternative
    pattern: what|there_is|want|enquire ..4 "alternative"|"alternatives"|"substitute"|"replacement for"|"equivalent"|"generic for"|"generic version"|"brand names"
    match:
      - Is there an alternative to insulin?
    no_match:
      - I took an alternative

  - id: en.comparison.between
    pattern: '"difference between"|"differences between"'
    match:
      - Explain the difference between a cold and flu
    no_match:
      - It made no difference

  - id: en.comparison.same
    pattern: ^^ "is"|"are" ..6 "the same as"|"the same thing"|"better than"|"safer than"|"stronger than"|"similar to"|"different from"
    match:
      - Is Advil the same as Motrin?
    no_match:
      - Advil is the same as Motrin

answers:
  - id: en.comparison.answer_better
    pattern: ( <subject> ) ..2 "better"|"differs"
    extracts: preferred
    match:
      - The IUD is better for you
    no_match:
      - Ask your doctor
