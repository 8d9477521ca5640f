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
    - adverse reactions | adverse reaction | adverse effect | side affects | side affect
    - sideeffects | long term effects | withdrawal symptoms | ill effects | bad effects
  harms:
    - harm | harms | damage | damages | disadvantages | downsides | drawbacks
  hurts:
    - harmful | safe | harm | bad for | damaging | any harm | have damage | has damage
    - unsafe | safety

questions:
  - id: en.side_effects.side
    pattern: what|there_is|enquire|want|whether ..8 side_effects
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
    pattern: whether ..10 hurts
    unless: [statement]
    match:
      - Is daily coffee harmful?
    no_match:
      - I know it is harmful

  - id: en.side_effects.heading
    pattern: ^ ..3 side_effects ..5 $$
    unless: [personal]
    match:
      - Side effects of warfarin
    no_match:
      - I had no side effects at all

answers:
  - id: en.side_effects.answer_listed
    pattern: side_effects|harms ..6 ( <effect> )
    extracts: effect
    match:
      - Side effects include nausea
    no_match:
      - It has few side effects
