about: How dangerous something is

slots:
  problem: [disease, symptom, procedure, drug, state]
  place: [body_part]

hypotheses:
  - "The complications of {problem} include"
  - "{problem} is not dangerous"

words:
  dangerous:
    - dangerous | serious | risky | fatal
  dangers:
    - risk | risks | danger | dangers | complications | seriousness

questions:
  - id: en.risk.dangerous
    pattern: '"is"|"are"|"how" ..5 dangerous'
    unless: [statement]
    match:
      - Is an ovarian cyst dangerous?
    no_match:
      - He said it is not dangerous

  - id: en.risk.what
    pattern: what|there_is ..2 dangers
    match:
      - What are the complications of diabetes?
    no_match:
      - I had complications

  - id: en.risk.consequences
    pattern: there_is|what ..1 "consequences"
    match:
      - Are there any consequences if I wait?
    no_match:
      - I know the consequences

answers:
  - id: en.risk.answer_listed
    pattern: dangers ..5 ( <disease|symptom> )
    extracts: complication
    match:
      - Complications include kidney failure
    no_match:
      - Complications are rare
