about: Whether and how something spreads, or is inherited

slots:
  problem: [disease, symptom]
  route: [state, body_part]

hypotheses:
  - "{problem} is transmitted through"
  - "{problem} is contagious"

words:
  spreads:
    - contagious | infectious | transmitted | transmission | transmit | transmissible
    - spread to others | be spread | be passed | passed on | pass it on | pass it to
    - pass this | catch it | communicable | catch this | catching it | get it from
    - get this from | give it to my | give this to my | spread from | spread through
    - spread by | spread between | it spread | infect others | infect my | transmits
    - infected through | infection through
  inherited:
    - hereditary | inherited | genetic | run in families | runs in families
    - run in the family | passed down | a carrier | inherit | inheritance | heredity
    - passed to | pass to my | run in my family | get it from my mother
    - get it from my father
  tested:
    - testing | test | tests | study | counseling
  other_catch:
    - my breath | not | up
  labelled:
    - sexually | treatment of
  stones:
    - a stone | the stone | a kidney stone | out | the test | a test | a drug test

questions:
  - id: en.contagion.spreads
    pattern: ^^ opener? opener? whether|"how" ..12 spreads|inherited
    unless: [statement, tested, labelled]
    match:
      - Is psoriasis contagious?
      - Is glaucoma hereditary?
    no_match:
      - Lyme is transmitted by ticks
      - I know that it is contagious

  - id: en.contagion.it
    pattern: inverted|wonder ..5 spreads|inherited
    unless: [tested, labelled]
    match:
      - I have a rash and is it contagious?
    no_match:
      - It is contagious

  - id: en.contagion.how
    pattern: '"how is"|"how are"|"how does"|"how do" ..4 "spread"|"passed"|"inherited"|"contracted"|"caught"'
    match:
      - How does ringworm spread?
    no_match:
      - The ringworm spread

  - id: en.contagion.from
    pattern: possible ..2 "get"|"catch"|"contract" <problem> "from"|"through"|"by" ..2 "kissing"|"sharing"|"touching"|"someone"|"sex"|"oral"|"toilet"|"person"|"saliva"|"partner"
    match:
      - Can you get herpes from sharing a cup?
    no_match:
      - Can you get gout from beer?

  - id: en.contagion.catch
    pattern: possible ..3 "catch"
    unless: [statement, other_catch]
    match:
      - Can my kids catch my cold sores?
    no_match:
      - I can not catch my breath

  - id: en.contagion.children
    pattern: '"will"|"could"|"can"|"chance"|"chances"|"odds" ..2 "children"|"kids"|"child"|"baby" ..1 "get it"|"have it"|"get this"|"have this"|"inherit"'
    unless: [statement]
    match:
      - Will my children get it too?
    no_match:
      - I hope that it will not pass

  - id: en.contagion.inside
    pattern: auxiliary <problem>|subject_start ..6 spreads|inherited
    unless: [statement, tested, labelled, negative]
    match:
      - We share towels, is ringworm contagious?
    no_match:
      - Ringworm is contagious

  - id: en.contagion.whether
    pattern: '"whether" ..4 spreads|inherited'
    unless: [tested, labelled]
    match:
      - Tell me its signs and whether contagious
    no_match:
      - It is not contagious

  - id: en.contagion.passing
    pattern: '"chance"|"chances"|"odds"|"risk"|"likelihood"|"probability" ..4 "passing"|"inheriting"|"inherit"|"pass it"|"pass this"|"transmitting"'
    unless: [negative, stones]
    match:
      - What are the odds of passing it to my son?
    no_match:
      - What are the odds of passing a stone?

  - id: en.contagion.route
    pattern: what ..3 "inheritance"|"transmission"|"modes of infection"
    match:
      - What is the pattern of inheritance?
    no_match:
      - I left an inheritance

  - id: en.contagion.moves
    pattern: auxiliary ..2 "move"|"moves" ..3 "virus"|"infection"
    unless: [statement]
    match:
      - Can it move the virus to my wife?
    no_match:
      - It can move the virus

answers:
  - id: en.contagion.answer_verdict
    pattern: ( negative? spreads|inherited )
    extracts: verdict
    match:
      - Vitiligo is not contagious
    no_match:
      - Vitiligo affects the skin
