about: Whether something is normal

slots:
  subject: [symptom, state, disease, test]
  place: [body_part]
  after: [drug, procedure]

hypotheses:
  - "{subject} is normal"
  - "{subject} is not normal and needs follow-up"

words:
  normal:
    - normal | natural | usual | common | typical | abnormal | unusual | suitable for my age
    - appropriate for my age | expected | logical | reasonable | supposed to | average
  other_sense:
    - treatment | remedy | birth | way | herbs | back to | identify | possible | are there
    - is there a cure | herb | herbal | remedies | ways | cure | solution | oils | medicine
    - product | alternative | to normal | is there a natural | is there any natural
    - delivery | life | treated | treat | breastfeed | feed | to return | hydrocephalus
    - increase | and normal | cause | causes
  level:
    - dose | dosage | time | age | cost | food | diet
  measure:
    - weight | height | length | size | rate | ratio | percentage | level | pressure
    - temperature | pulse | number | width | thickness | color | range
  acceptable:
    - ok | okay | fine | bad | healthy | good or bad | a bad thing | a good thing
    - a concern | worrying | worrisome
  doing:
    - be doing | be eating | be taking | be done | be using | be looking | be aware
    - be worried | I be | next step

questions:
  - id: en.normality.normal
    pattern: inverted|wonder|"if that is"|"do this"|"if it is"|"is such" ..6 normal
    unless: [other_sense]
    match:
      - Is it normal to bleed after an extraction?
    no_match:
      - It is normal for me

  - id: en.normality.subject
    pattern: ^^ opener? opener? "is"|"are"|"does" ..10 normal
    unless: [other_sense]
    match:
      - Is a pulse of 95 normal?
    no_match:
      - Is there a natural remedy?

  - id: en.normality.worry
    pattern: '"should I"|"need to"|"cause for"|"should we"|"do I have to"|"something to"|"anything to"|"reason to"|"something I should" "worry"|"be worried"|"concern"|"be concerned"|"be alarmed"|"be afraid"'
    unless: [negative]
    match:
      - Should I worry about this mole?
    no_match:
      - They said no need to worry

  - id: en.normality.problem
    pattern: '"is this a problem"|"is that a problem"|"is normal or"|"normal or not"|"natural or not"|"normal or abnormal"'
    match:
      - My son sweats at night, is that a problem?
    no_match:
      - Is there a problem with taking both?

  - id: en.normality.usual
    pattern: '"what is"|"what are"|"what the"|"what''s"|"how much is"|"how much does"|"how much"|"how many" ..2 "ideal"|"average"|"normal"'
    unless: [other_sense, level]
    match:
      - What is the ideal weight for my height?
    no_match:
      - I am at my ideal weight

  - id: en.normality.weight
    pattern: '"is my"|"is this"|"is his"|"is her" measure ..4 "suitable"|"appropriate"|"ideal"|"perfect"|"healthy"|"ok"|"good"|"enough"|"too"'
    match:
      - Is my weight healthy for my age?
    no_match:
      - My weight is healthy

  - id: en.normality.considered
    pattern: '"is"|"are" ..10 "considered" "a"? normal'
    unless: [statement]
    match:
      - I sleep five hours and wonder, is so little considered normal?
    no_match:
      - It is considered normal

  - id: en.normality.acceptable
    pattern: '"is this"|"is that"|"is it" acceptable $$'
    match:
      - My pulse is 52, is that ok?
    no_match:
      - Is it ok to swim?

  - id: en.normality.right
    pattern: what|"how" "right"|"appropriate"|"proper"|"perfect"|"healthy"|"natural"|"normal"|"suitable" ..1 measure
    match:
      - What is a healthy weight for a teenager?
    no_match:
      - I keep a healthy weight

  - id: en.normality.should_be
    pattern: '"how much should"|"what should"|"how big should"|"how tall should" "I"|"my"|"a"|"an"|"the"|"your" ..4 "weigh"|"be"'
    unless: [doing]
    match:
      - What should my blood pressure be?
    no_match:
      - What should be done?

  - id: en.normality.how_much
    pattern: '"how much is the"|"how much should be the" measure'
    match:
      - How much is the weight of a newborn?
    no_match:
      - How much is the fee?

  - id: en.normality.heading
    pattern: ^ "the"? "normal" ..2 measure|"levels" ..6 $
    unless: [personal, other_sense]
    match:
      - Normal heart rate in children
    no_match:
      - Normal pressure, but I feel faint

answers:
  - id: en.normality.answer_verdict
    pattern: '"is"|"are" ( negative|"quite"? normal )'
    extracts: verdict
    match:
      - This is quite normal after birth
    no_match:
      - See a doctor
