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
    - interferes | incompatible | contradict | react with | reacts with | counteract
    - compatible with | contraindicated with
  allowed:
    - safe to | ok to | okay to | alright to | dangerous to
  meal:
    - food | meals | water | a meal
  asks_which:
    - what

questions:
  - id: en.interaction.clash
    pattern: whether|what|enquire ..9 clash
    unless: [statement]
    match:
      - Does aspirin interact with warfarin?
    no_match:
      - Does aspirin thin the blood?

  - id: en.interaction.together
    pattern: possible|allowed|"should" ..4 <drug> ..2 "with"|"together with"|"while on"|"while taking"|"along with"|"if I take"|"if I am taking"|"if I am on" ..2 <drug|food>
    unless: [statement]
    match:
      - Can I take paracetamol with ibuprofen?
    no_match:
      - Can I take paracetamol with water?

  - id: en.interaction.both
    pattern: possible|allowed ..2 "take"|"use"|"taken"|"give"|<drug> ..8 "together"|"at the same time"
    unless: [statement]
    match:
      - Can I take aspirin and ibuprofen together?
    no_match:
      - I take aspirin and ibuprofen together

  - id: en.interaction.mix
    pattern: possible|allowed ..1 "mix"|"combine"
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

  - id: en.interaction.while
    pattern: possible|allowed ..2 "take"|"use"|"drink"|"eat" ..4 "while taking"|"while on"|"with my other"|"with other"
    unless: [statement]
    match:
      - Can I drink wine while taking zorbex?
    no_match:
      - I can drink wine while taking it

  - id: en.interaction.problem
    pattern: there_is ..1 "problem"|"problems"|"issue"|"issues"|"harm"|"danger"|"risk" ..3 <drug> "and"|"with" <drug>
    match:
      - Is there a problem taking aspirin with warfarin?
    no_match:
      - Is there a problem taking aspirin?

  - id: en.interaction.taken_with
    pattern: '"can"|"may"|"should" ..4 "be taken with"|"be taken together"|"be used with"|"be combined"|"be mixed"'
    unless: [statement, meal]
    match:
      - Can zorbex be taken with blaxol?
    no_match:
      - Should it be taken with food?

  - id: en.interaction.wondered
    pattern: wonder ..8 clash
    match:
      - I wonder if it can interact with my pills
    no_match:
      - It can interact with my pills

  - id: en.interaction.heading
    pattern: ^ "drinking"|"taking"? <drug>|"alcohol" "and"|"with"|"while taking"|"while on" <drug>|"alcohol"|"grapefruit" $$
    match:
      - Warfarin and aspirin
    no_match:
      - I take warfarin and aspirin

  - id: en.interaction.with
    pattern: possible|allowed ..1 "take"|"use"|"drink" ..3 "with"|"along with"|"alongside" "my"? <drug>|"alcohol"|"grapefruit"
    unless: [statement, asks_which]
    match:
      - Can I take zorbex with warfarin?
    no_match:
      - Can I take zorbex with water?

  - id: en.interaction.safe
    pattern: ^^ opener? "is"|"are" <drug> ..2 "safe"|"ok"|"okay" ..2 "with"|"while taking"|"while on" <drug>|"alcohol"
    match:
      - Is ibuprofen safe to take with warfarin?
    no_match:
      - Is ibuprofen safe with an ulcer?

answers:
  - id: en.interaction.answer_verdict
    pattern: ( negative? clash )
    extracts: verdict
    match:
      - There is no interaction between them
    no_match:
      - Take them after food
