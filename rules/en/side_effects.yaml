about: The harms of a drug, a procedure or a habit

slots:
  means: [drug, procedure, food, state, test]
  effect: [symptom, disease]
  place: [body_part]

hypotheses:
  - "The side effects of {means} include"
  - "{means} may cause {effect}"

words:
  side_effects:
    - side effects | side effect | adverse effects | negative effects | side symptoms
  harms:
    - harm | harms | damage | damages | disadvantages
  hurts:
    - harmful | safe | harm

questions:
  - id: en.side_effects.side
    pattern: what|there_is|"does"|"do" ..6 side_effects
    unless: [statement]
    match:
      - Does this drug have side effects?
    no_match:
      - I stopped it for its side effects

  - id: en.side_effects.harms
    pattern: what|there_is article? harms
    match:
      - What are the harms of cortisone?
    no_match:
      - The fall did some damage

  - id: en.side_effects.harmful
    pattern: whether ..6 hurts
    unless: [statement]
    match:
      - Is daily coffee harmful?
    no_match:
      - I know it is harmful

answers:
  - id: en.side_effects.answer_listed
    pattern: side_effects|harms ..6 ( <effect> )
    extracts: effect
    match:
      - Side effects include nausea
    no_match:
      - It has few side effects
