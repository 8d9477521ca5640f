about: Whether one thing causes or affects another

slots:
  factor: [disease, drug, state, procedure, food, symptom, test]
  place: [body_part]

hypotheses:
  - "{factor} affects"
  - "{factor} has nothing to do with"

words:
  affects:
    - affect | affects | cause | causes | lead to | leads to | prevent | prevents
    - increase | increases | effect | affected | result in | resulting in | trigger
    - worsen | aggravate | raise | raises | lower | lowers | make you | contribute to
    - interfere with | delay | weaken | decrease | elevate | bring on | give you | impact
    - influence | causing | slow | speed up | make me | make it | make my | affecting
    - leading to | raising | delaying
  link:
    - relationship | relation | link | connection | effect | impact | influence | effects
    - connections | correlation | association | links | impacts
  asks_why:
    - what | the cause | to do | what can | what could | what would | why | how to
    - the causes | side effect | a cause | the main cause | is there | to prevent
    - to increase | to lower | to raise | to delay | how can | how do | have damage
    - has damage | are you | important causes | any foods
  has_effect:
    - have an effect | have any effect | have an impact | related to | linked to
    - have anything to do | has to do with | to do with | connected to | connected with
    - associated with | a relationship | a link | a connection | related | have effect
    - has an effect | have effects | play a role | a factor
  happens:
    - what happens if | what happens when | what will happen if | what would happen if
    - what can happen if | what could happen if

questions:
  - id: en.effect.affects
    pattern: '"does"|"can"|"could"|"will"|"would"|"is it possible"|"wondering if"|"know if"|"whether" ..11 affects'
    unless: [statement, asks_why]
    match:
      - Does smoking affect fertility?
    no_match:
      - Smoking does not affect me

  - id: en.effect.opening
    pattern: ^^ "is"|"are"|"do"|"did" ..14 affects
    unless: [asks_why, statement]
    match:
      - Is the lack of iron causes hair loss
    no_match:
      - Is stress the cause?

  - id: en.effect.link
    pattern: what|there_is|enquire article? best|"general"? link
    match:
      - Is there a link between stress and acne?
    no_match:
      - Our relationship is good

  - id: en.effect.has
    pattern: whether ..8 has_effect
    unless: [statement]
    match:
      - Does coffee have an effect on sleep?
    no_match:
      - It is related to sleep

  - id: en.effect.if
    pattern: happens
    match:
      - What happens if I skip a meal?
    no_match:
      - Nothing happens if I skip a meal

  - id: en.effect.how
    pattern: '"how does"|"how do"|"how will"|"how can" ..5 "affect"'
    match:
      - How does smoking affect the gums?
    no_match:
      - Smoking can affect the gums

  - id: en.effect.do
    pattern: '"do" <factor> ..1 "affect"|"affects"|"cause"|"causes"'
    unless: [statement, asks_why]
    match:
      - So do eggs cause acne?
    no_match:
      - Eggs do not cause acne

  - id: en.effect.after
    pattern: '"is it possible"|"can"|"could" ..4 <disease|symptom> ..2 "occur"|"happen"|"develop" "after"|"from"|"with"'
    unless: [statement]
    match:
      - Can diarrhea occur after antibiotics?
    no_match:
      - It can occur after antibiotics

  - id: en.effect.possible
    pattern: '"is it possible"|"is it true" ..8 "causes"|"cause"|"affects"|"leads to"'
    unless: [asks_why]
    match:
      - Is it true that milk causes acne?
    no_match:
      - It is true that milk causes acne

answers:
  - id: en.effect.answer_verdict
    pattern: ( negative? affects ) ..3 <factor|place>
    extracts: verdict
    match:
      - It does not affect fertility
    no_match:
      - It is common
