about: How to treat something
slots:
  problem: [disease, symptom]
words:
  cure:
    - treat | cure
questions:
  - id: en.treatment.cure
    pattern: cure
    match:
      - how do I treat a headache
    no_match:
      - what causes a headache
