about: Whether one thing causes or affects another

slots:
  factor: [disease, drug, state, procedure, food, symptom, test]
  place: [body_part]

hypotheses:
  - "{factor} affects"
  - "{factor} has nothing to do with"

words:
  affects:
    - affect | affects | cause | causes | lead to | leads to | prevent | prevents | increase
    - increases | effect | affected | result in | resulting in | trigger | worsen
    - aggravate | raise | raises | lower | lowers | make you | contribute to
    - interfere with | delay | weaken | decrease | elevate | bring on | give you | impact
    - influence | causing | slow | speed up | make me | make it | make my | affecting
    - leading to | raising | delaying | hinder | hinders | weakens | delays | decreases
    - reduce | reduces | worsens | triggers | impacts | damage the | mess with | stimulate
    - stimulates | changes the | make them | make a person | interferes with | results in
    - impair | induce | making me | making my
  link:
    - relationship | relation | link | connection | effect | impact | influence | effects
    - connections | correlation | association | links | impacts
  asks_why:
    - what | the cause | to do | what can | what could | what would | why | how to
    - the causes | side effect | a cause | the main cause | is there | to prevent
    - to increase | to lower | to raise | to delay | how can | how do | have damage
    - has damage | important causes | any foods | can you increase | can increase
    - will increase | can I increase | can I reduce | can I lower | can I prevent
    - to reduce | lower back | the lower | is lower | my lower | lower abdomen
    - lower abdominal | of the causes | its cause | cause of | causes of | how | did affect
    - can you tell | could you tell | can you give | can you send | can you recommend
    - can you suggest | can you help | are there | a way | possible to change
    - are you aware | are you able | are you sure | sexual relationship
    - marital relationship | intimate relationship | the relationship
    - suspicious relationship
  has_effect:
    - have an effect | have any effect | have an impact | related to | linked to
    - have anything to do | has to do with | to do with | connected to | connected with
    - associated with | a relationship | a link | a connection | related | have effect
    - has an effect | have effects | play a role | a factor | has a relationship
    - have a relationship | has a role | have a role | has an impact | any relation
    - any relationship | any connection | tied to | correlated with | do with
    - have a bearing | relationship | a role | protect against | protects against
    - influential
  happens:
    - what happens if | what happens when | what will happen if | what would happen if
    - what can happen if | what could happen if | what happens to | what will happen to
    - what would happen to | what will happen when
  plainly_affects:
    - affect | affects | lead to | leads to | an effect | an impact | any effect
    - any impact | a relationship | a role | related to
  stated:
    - which | that affects | that affect | and affect | and affects | it affects
    - this affects | because | not | nothing | what | how | may | might | will affect
    - this will

questions:
  - id: en.effect.affects
    pattern: ^^ opener? opener? whether ..18 affects|has_effect
    unless: [statement, asks_why]
    match:
      - Does smoking affect fertility?
      - Is my rash related to the heat?
    no_match:
      - Stress does trigger my flares
      - Smoking does not affect me

  - id: en.effect.link
    pattern: what|there_is|enquire article? best|"general"? link
    match:
      - Is there a link between stress and acne?
    no_match:
      - Our relationship is good

  - id: en.effect.if
    pattern: happens
    match:
      - What happens if I skip a meal?
    no_match:
      - Nothing happens if I skip a meal

  - id: en.effect.how
    pattern: '"how does"|"how do"|"how will"|"how can"|"how would"|"how is"|"what does"|"what will" ..6 "affect"|"affected"|"impact"|"influence"|"do to"|"related to"'
    match:
      - How does smoking affect the gums?
    no_match:
      - Smoking can affect the gums

  - id: en.effect.do
    pattern: '"does"|"do"|"can"|"could"|"will"|"would"|"is"|"are" <factor|disease|symptom> ..6 affects|has_effect'
    unless: [statement, asks_why]
    match:
      - I smoke a lot, does smoking affect fertility?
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
    pattern: '"is it possible"|wonder ..10 "causes"|"cause"|"causing"|"affect"|"affects"|"lead to"|"leads to"|"making me"|"related to"|"linked to"'
    unless: [asks_why]
    match:
      - Is it true that milk causes acne?
    no_match:
      - It is true that milk causes acne

  - id: en.effect.it
    pattern: inverted ..4 affects|has_effect
    unless: [asks_why]
    match:
      - I smoke and does it affect my gums?
    no_match:
      - It does affect my gums

  - id: en.effect.heading
    pattern: ^^ "the"? "effect of"|"effects of"|"impact of"|"relationship between"|"link between"|"connection between"
    match:
      - Effects of caffeine on sleep
    no_match:
      - I felt the effects of caffeine

  - id: en.effect.known
    pattern: ^^ "has"|"have"|"is"|"are" ..5 "shown to"|"known to"|"been linked"|"been associated"
    match:
      - Has aspirin been shown to cause ulcers?
    no_match:
      - Aspirin is known to cause ulcers

  - id: en.effect.inside
    pattern: '"does"|"do"|"whether"|"hl"|"is the"|"is it"|"are you" ..12 plainly_affects'
    unless: [statement, asks_why, stated]
    match:
      - I work nights so does shift work affect memory?
    no_match:
      - I do sports and it affects my knees

  - id: en.effect.whether
    pattern: '"whether" ..3 plainly_affects|"cause"|"causes"|"related"'
    unless: [asks_why, negative]
    match:
      - Tell me about it and whether that affects sleep
    no_match:
      - I asked whether to raise it

  - id: en.effect.to_do_with
    pattern: '"is"|"are"|"does"|"whether" ..6 "has to do with"|"have to do with"|"anything to do with"|"it to do with"'
    unless: [stated]
    match:
      - I snore, is my weight anything to do with it?
    no_match:
      - It is nothing to do with me

  - id: en.effect.extent
    pattern: '"how much"|"what is the extent of"|"what extent" "the"? "effect"|"impact"|"influence"'
    match:
      - How much effect has salt on blood pressure?
    no_match:
      - It had much effect

  - id: en.effect.what_on
    pattern: '"what" ..3 "effect on"|"effects on"|"impact on"'
    unless: [statement]
    match:
      - What is its effect on the liver?
    no_match:
      - It has no effect on the liver

answers:
  - id: en.effect.answer_verdict
    pattern: ( negative? affects ) ..3 <factor|place>
    extracts: verdict
    match:
      - It does not affect fertility
    no_match:
      - It is common
