about: How dangerous something is, and who is at risk

slots:
  problem: [disease, symptom, procedure, drug, state]
  place: [body_part]

hypotheses:
  - "The complications of {problem} include"
  - "{problem} is not dangerous"

words:
  dangerous:
    - dangerous | serious | risky | fatal | life threatening | deadly | lethal | kill you
    - cancerous | malignant
  dangers:
    - risk | risks | danger | dangers | complications | seriousness

questions:
  - id: en.risk.dangerous
    pattern: '"is"|"are"|"how"|"can" ..9 dangerous'
    unless: [statement]
    match:
      - Is an ovarian cyst dangerous?
    no_match:
      - He said it is not dangerous

  - id: en.risk.what
    pattern: what|there_is|enquire ..3 dangers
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

  - id: en.risk.who
    pattern: '"who is at risk"|"am I at risk"|"is he at risk"|"is she at risk"|"what are the chances"|"what are my chances"|"what are the odds"|"how likely"'
    match:
      - Am I at risk of diabetes?
    no_match:
      - I am at risk of diabetes

  - id: en.risk.get
    pattern: '"can"|"could"|"is it possible for"|"is it possible to" ..3 "get"|"catch"|"develop"|"contract" ..1 <disease>'
    unless: [statement, how]
    match:
      - Can children get shingles?
    no_match:
      - Children do get shingles

  - id: en.risk.occur
    pattern: '"can"|"could" <disease> "occur"|"happen"|"develop"'
    match:
      - Can gout occur in teenagers?
    no_match:
      - Gout can occur in teenagers

  - id: en.risk.common
    pattern: '"how common"|"how rare"|"how many people"'
    match:
      - How common is lupus?
    no_match:
      - It is common

answers:
  - id: en.risk.answer_listed
    pattern: dangers ..5 ( <disease|symptom> )
    extracts: complication
    match:
      - Complications include kidney failure
    no_match:
      - Complications are rare
