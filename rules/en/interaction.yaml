about: Whether drugs can be taken together

slots:
  drug: [drug, food]
  problem: [disease]

hypotheses:
  - "{drug} interacts with"
  - "{drug} can be taken together with"

words:
  clash:
    - interact | interacts | interaction | interactions | conflict | conflicts | interfere
    - interferes | incompatible | contradict

questions:
  - id: en.interaction.clash
    pattern: whether|what|enquire ..9 clash
    unless: [statement]
    match:
      - Does aspirin interact with warfarin?
    no_match:
      - Does aspirin thin the blood?

  - id: en.interaction.together
    pattern: possible|"safe to"|"ok to"|"okay to"|"should" ..4 <drug> ..2 "with"|"together with"|"while on"|"while taking"|"along with" ..2 <drug|food>
    unless: [statement]
    match:
      - Can I take paracetamol with ibuprofen?
    no_match:
      - Can I take paracetamol with water?

  - id: en.interaction.both
    pattern: possible|"safe to"|"ok to"|"okay to" ..8 <drug> ..3 "together"|"at the same time"
    unless: [statement]
    match:
      - Can I take aspirin and ibuprofen together?
    no_match:
      - I take aspirin and ibuprofen together

  - id: en.interaction.mix
    pattern: possible|"safe to"|"ok to" ..1 "mix"|"combine"
    match:
      - Is it safe to mix these pills?
    no_match:
      - I never mix these pills

  - id: en.interaction.title
    pattern: '"drug interaction"|"drug interactions"|"interaction between"|"interactions between"'
    match:
      - Interaction between warfarin and garlic
    no_match:
      - I enjoy social interaction

answers:
  - id: en.interaction.answer_verdict
    pattern: ( negative? clash )
    extracts: verdict
    match:
      - There is no interaction between them
    no_match:
      - Take them after food
