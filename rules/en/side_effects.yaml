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
    - collateral damage | side damage | adverse events | unwanted effects | harmful effects
    - negative effect | negative impact | after effects | bad reaction | bad reactions
  harms:
    - harm | harms | damage | damages | disadvantages | downsides | drawbacks | warnings
    - contraindications | harmfulness | disadvantage | negatives
  hurts:
    - harmful | safe | harm | bad for | damaging | any harm | have damage | has damage
    - unsafe | safety | addictive | habit forming | poisonous | injurious | unhealthy
    - harms | any damage | have a damage | has a damage | cause damage | cause harm
    - its damage | his damage | health damage | detrimental | toxic to | it toxic
    - have damaged | has damaged | damage to | him damage | the damage | a damage | damages
    - negatives | healthy to | hurts my health
  permitted:
    - is it safe to | be safe to | when | no damage to | without side effects
    - no side effects | what is | what are
  suffered:
    - having | bad | severe | terrible | many | some | experienced | experiencing
  expecting:
    - during pregnancy | in pregnancy | while pregnant | while breastfeeding

questions:
  - id: en.side_effects.side
    pattern: what|there_is|enquire|want|"has anyone" ..6 side_effects
    unless: [statement, recounted]
    match:
      - What are the usual side effects?
    no_match:
      - I stopped it for its side effects

  - id: en.side_effects.harms
    pattern: what|there_is article? best|"expected"|"health"|"future"? "the"? harms
    match:
      - What are the harms of cortisone?
    no_match:
      - The fall did some damage

  - id: en.side_effects.harmful
    pattern: ^^ opener? opener? whether ..18 hurts|side_effects
    unless: [statement, permitted, expecting]
    match:
      - Is daily coffee harmful?
      - Does this drug have side effects?
    no_match:
      - Is loratadine safe during pregnancy?
      - The article says that the drug is safe
      - I know it is harmful

  - id: en.side_effects.it
    pattern: inverted|wonder ..5 hurts|side_effects
    unless: [permitted]
    match:
      - I vape daily and is it harmful?
    no_match:
      - It is harmful

  - id: en.side_effects.title
    pattern: ^^ "the"? harms "of"
    match:
      - The harms of energy drinks
    no_match:
      - I read about the harms of sugar

  - id: en.side_effects.named
    pattern: ^ ..4 side_effects ..4 $$
    unless: [personal, narrated, suffered]
    match:
      - Zorbex, its uses and side effects
    no_match:
      - He has had few side effects
      - I stopped it because of the side effects

  - id: en.side_effects.any
    pattern: ^^ "any" harms|side_effects
    match:
      - Any harm in skipping breakfast?
    no_match:
      - I did not see any harm

  - id: en.side_effects.inside
    pattern: auxiliary <means>|subject_start ..10 hurts|side_effects
    unless: [statement, permitted, expecting, negative]
    match:
      - I am 15 and wonder, is creatine harmful?
    no_match:
      - The cream is the one that is harmful

  - id: en.side_effects.has
    pattern: '"does have"|"whether there are"|"whether there is"|"have any"|"has any" ..1 side_effects|harms'
    unless: [statement, negative]
    match:
      - I start it soon, does zorbex have any side effects?
    no_match:
      - I do not have any side effects

  - id: en.side_effects.as_well
    pattern: what|want|enquire|"indications" ..12 "and" "its"|"the"|"their"? side_effects|"harms"|"damage"|"damages"|"disadvantages"
    unless: [statement, recounted]
    match:
      - What are the uses of this new tablet and its side effects?
    no_match:
      - I read of its uses and side effects

  - id: en.side_effects.hurts
    pattern: '"does it"|"do it"|"does this"|"will it"|"is it"|"does that" "hurt"|"hurts"|"damage" "my"|"the"|"your" "health"|"body"|<place>'
    match:
      - I drink a lot of tea, does it hurt my kidneys?
    no_match:
      - Does it hurt?

answers:
  - id: en.side_effects.answer_listed
    pattern: side_effects|harms ..6 ( <effect> )
    extracts: effect
    match:
      - Side effects include nausea
    no_match:
      - It has few side effects
