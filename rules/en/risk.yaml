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
    - cancerous | malignant | a danger | hazardous | kill me | kill a person | an emergency
    - benign or | a threat
  dangers:
    - risk | risks | danger | dangers | complications | seriousness | severity of | hazards
    - complication
  conceiving:
    - of pregnancy | of getting pregnant | of conceiving | of recovery | of survival
    - it comes back | that my children | my children | my son | my daughter | my child
    - my kids | that my | of passing
  lessen:
    - reduce | lower | increase | prevent | avoid
  stated:
    - can occur | could occur | can happen | could happen | can develop | could develop
    - pregnancy

questions:
  - id: en.risk.dangerous
    pattern: ^^ opener? opener? whether|"how" ..14 dangerous|dangers
    unless: [statement, lessen]
    match:
      - Is an ovarian cyst dangerous?
      - Does a biopsy carry any risk?
    no_match:
      - The break was serious
      - He said it is not dangerous

  - id: en.risk.what
    pattern: what|there_is|enquire ..3 dangers|"dangerous"
    match:
      - What are the complications of diabetes?
    no_match:
      - I had complications

  - id: en.risk.consequences
    pattern: there_is|what ..2 "consequences"
    match:
      - Are there any consequences if I wait?
    no_match:
      - I know the consequences

  - id: en.risk.who
    pattern: '"who is at risk"|"who gets"|"who is most likely"|"am I at risk"|"is he at risk"|"is she at risk"|"am I more likely"|"am I likely to"|"what are the chances"|"what are my chances"|"what are the odds"|"what is the likelihood"|"what is the probability"|"how likely"'
    unless: [conceiving]
    match:
      - Am I at risk of diabetes?
    no_match:
      - I am at risk of diabetes

  - id: en.risk.get
    pattern: '"can"|"could"|"is it possible for"|"is it possible to" ..3 "get"|"develop"|"contract" ..1 <disease>'
    unless: [statement, how]
    match:
      - Can children get shingles?
    no_match:
      - Children do get shingles

  - id: en.risk.occur
    pattern: '"can"|"could" ..2 "occur"|"happen"|"develop" "in"|"at" ..2 "age"|"adults"|"children"|"teenagers"|"men"|"women"|"people"|"babies"'
    unless: [statement, stated]
    match:
      - Can gout occur in teenagers?
    no_match:
      - Gout can occur in teenagers

  - id: en.risk.common
    pattern: '"how common"|"how rare"|"how bad is"|"how dangerous"|"how serious"|"how many people"|"how prevalent"|"what percentage of people"'
    unless: [recounted]
    match:
      - How common is lupus?
    no_match:
      - It is common

  - id: en.risk.it
    pattern: inverted|wonder ..4 dangerous|dangers
    match:
      - I have a murmur and is it serious?
    no_match:
      - It is serious

  - id: en.risk.die
    pattern: '"can"|"could"|"will"|"am I going to" ..2 "die"'
    unless: [statement]
    match:
      - Can you die from shingles?
    no_match:
      - I could die of shame

  - id: en.risk.heading
    pattern: ^^ "the"? "risk of"|"risks of"|"dangers of"|"complications of"|"risk factors"
    match:
      - Complications of measles
    no_match:
      - I know the risks of smoking

answers:
  - id: en.risk.answer_listed
    pattern: dangers ..5 ( <disease|symptom> )
    extracts: complication
    match:
      - Complications include kidney failure
    no_match:
      - Complications are rare
