about: How long something takes, or when it happens

slots:
  subject: [disease, procedure, state, drug, symptom]
  place: [body_part]

hypotheses:
  - "{subject} lasts for"
  - "{subject} takes several weeks"

words:
  growing:
    - grow | grows | growing | growth
  living:
    - live with | survive with

questions:
  - id: en.duration.long
    pattern: '"how long"|"how much time"|"how much longer"|"how many days"|"how many weeks"|"how many months"|"how many hours"|"how many years"|"how soon"|"how quickly"|"how fast does"|"until when"|"how early"'
    unless: [recounted, living]
    match:
      - How long does a fracture take to heal?
    no_match:
      - It hurts no matter how long I rest
      - I waited a long time

  - id: en.duration.length
    pattern: what|"how much"|"how much is the" best|"expected"|"average"|"normal"? "duration"|"healing time"|"waiting time"|"length of time"|"time needed"|"time required"|"period required"|"period needed"|"recovery time"|"recovery period"|"treatment period"|"incubation period"|"half life"
    match:
      - What is the duration of the course?
    no_match:
      - The duration was short

  - id: en.duration.when
    pattern: '"when" "can"|"will"|"does"|"should"|"is the best time"|"is it time"|"would"|"is it safe"|"is it ok"|"is the right time"|"do I start"|"do I stop"'
    match:
      - When can I walk after surgery?
    no_match:
      - When I walk it hurts

  - id: en.duration.age
    pattern: '"at what age"|"what is the age"|"what age"|"until what age"|"at which age"|"how old do"|"how old should"|"how old must"|"appropriate age"|"right age"|"in what month"|"in which month"|"in any month"|"in which week"|"in what week"'
    match:
      - At what age do children walk?
    no_match:
      - At that age children walk

  - id: en.duration.how_often
    pattern: '"how often" "should"|"do"|"does"|"can" ..4 <test|procedure>'
    match:
      - How often should I have a mammogram?
    no_match:
      - I often have a mammogram

  - id: en.duration.opening
    pattern: ^^ "when is"|"when are"|"when do"|"when to"|"at any age"|"what is the best time"|"what is the maximum age"
    match:
      - When do babies start teething?
    no_match:
      - When I walk it hurts

  - id: en.duration.request
    pattern: enquire|"want to know" "when"
    match:
      - I need to know when the stitches come out
    no_match:
      - I know when it hurts

  - id: en.duration.growth
    pattern: '"does"|"do"|"can"|"will"|"is it" ..5 growing ..2 "after"|"until"|"past"|"stop"|"stops" ..1 "age"|"puberty"|<number>'
    unless: [statement]
    match:
      - Do feet grow after age 18?
    no_match:
      - My feet do not grow after 18

  - id: en.duration.period
    pattern: what|"how much"|"and" "the"? "duration of treatment"|"duration of the treatment"|"duration of use"|"period of treatment"|"period of recovery"|"time it takes"
    match:
      - Tell me the dose and duration of treatment
    no_match:
      - The duration of treatment was short

  - id: en.duration.takes
    pattern: '"how much" ..3 "takes"|"lasts"|"time"|"period"|"duration"'
    match:
      - How much is the healing period?
    no_match:
      - How much is too much?

  - id: en.duration.span
    pattern: '"what is the"|"what are the" best? "period" "in which"|"that"|"during which"|"needed"|"required"|"for"'
    match:
      - What is the period in which stitches dissolve?
    no_match:
      - My period is late

answers:
  - id: en.duration.answer_period
    pattern: '"lasts"|"takes"|"within"|"for" ..3 ( <number>|counted period )'
    extracts: duration
    match:
      - It lasts about 7 days
    no_match:
      - It lasts a while
