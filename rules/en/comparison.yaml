about: How two things differ, which is better, or what can replace one

slots:
  subject: [drug, procedure, disease, test, food, state]
  complaint: [symptom]
  place: [body_part]

hypotheses:
  - "{subject} differs in that"
  - "{subject} is better than"

words:
  preferable:
    - better | best | safer | safest | worse | stronger | preferable | more effective
    - more accurate
  noticed:
    - slight | small | big | no | noticed a | notice a | there is a

questions:
  - id: en.comparison.difference
    pattern: what|there_is ..2 "difference"|"differences"
    unless: [noticed]
    match:
      - What is the difference between MRI and CT?
    no_match:
      - I felt no difference

  - id: en.comparison.which
    pattern: ^^ "which"|"whichever" ..2 "is"|"are"|"works"|"would be" preferable
    match:
      - Which is better, pills or the IUD?
      - Which one works better, a patch or a pill?
    no_match:
      - The IUD is better for me

  - id: en.comparison.alternative
    pattern: what|there_is|want|enquire ..4 "alternative"|"alternatives"|"substitute"|"replacement for"|"equivalent"|"generic for"|"generic version"|"brand names"
    match:
      - Is there an alternative to insulin?
    no_match:
      - I took an alternative

  - id: en.comparison.between
    pattern: '"difference between"|"differences between"|"differentiate between"|"distinguish between"'
    unless: [noticed]
    match:
      - Explain the difference between a cold and flu
    no_match:
      - It made no difference

  - id: en.comparison.same
    pattern: ^^ "is"|"are" ..8 "the same as"|"the same thing"|"better than"|"safer than"|"stronger than"|"worse than"|"more effective than"|"as effective as"|"as good as"|"similar to"|"different from"|"different than"|"interchangeable"
    match:
      - Is Advil the same as Motrin?
    no_match:
      - Advil is the same as Motrin

  - id: en.comparison.either
    pattern: '"which is"|"whichever is"|"which one is"|"what is"|"what"|"is it" preferable ..10 "or"'
    match:
      - I get migraines and what is safer, aspirin or ibuprofen?
    no_match:
      - What is safer for a child?

  - id: en.comparison.differs
    pattern: '"does"|"do"|"how is"|"how are" ..18 "differ"|"differs"|"different from"|"compare to"|"compare with"'
    unless: [statement]
    match:
      - How does Crohn's differ from colitis?
    no_match:
      - They do differ

  - id: en.comparison.versus
    pattern: ^ ..3 "vs"|"versus" ..4 $$
    unless: [personal]
    match:
      - Ibuprofen versus naproxen
    no_match:
      - It was me versus my doctor

  - id: en.comparison.instead
    pattern: what ..5 "instead of"|"in place of"
    match:
      - What can I use instead of codeine?
    no_match:
      - I use honey instead of sugar

answers:
  - id: en.comparison.answer_better
    pattern: ( <subject> ) ..2 "better"|"differs"
    extracts: preferred
    match:
      - The IUD is better for you
    no_match:
      - Ask your doctor
