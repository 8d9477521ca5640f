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
    pattern: whether ..7 clash
    unless: [statement]
    match:
      - Does aspirin interact with warfarin?
    no_match:
      - Does aspirin thin the blood?

  - id: en.interaction.together
    pattern: possible ..4 <drug> "with"|"together with" ..2 <drug>
    match:
      - Can I take paracetamol with ibuprofen?
    no_match:
      - Can I take paracetamol with water?

answers:
  - id: en.interaction.answer_verdict
    pattern: ( negative? clash )
    extracts: verdict
    match:
      - There is no interaction between them
    no_match:
      - Take them after food
