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
    pattern: what|there_is ..2 "alternative"|"substitute"
    match:
      - Is there an alternative to insulin?
    no_match:
      - I took an alternative

answers:
  - id: en.comparison.answer_better
    pattern: ( <subject> ) ..2 "better"|"differs"
    extracts: preferred
    match:
      - The IUD is better for you
    no_match:
      - Ask your doctor
