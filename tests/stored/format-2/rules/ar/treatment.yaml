about: How to treat something
slots:
  problem: [disease, symptom]
hypotheses:
  - "يعالج {problem}"
words:
  cure:
    - علاج | العلاج
  cured:
    - يعالج | تعالج
questions:
  - id: ar.treatment.cure
    pattern: cure
    match:
      - ما علاج الصداع
    no_match:
      - ما سبب الصداع
answers:
  - id: ar.treatment.cured_by
    pattern: cured ..3 ( <drug|food> )
    extracts: treatment
    match:
      - يعالج بالباراسيتامول
    no_match:
      - يعالج بالراحة
