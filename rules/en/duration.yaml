about: How long something takes, or when it happens

slots:
  subject: [disease, procedure, state, drug, symptom]
  place: [body_part]

hypotheses:
  - "{subject} lasts for"
  - "{subject} takes several weeks"

questions:
  - id: en.duration.long
    pattern: '"how long"|"how much time"|"how many days"|"how many weeks"|"how many months"|"how many hours"|"how many years"|"how soon"|"how quickly"'
    match:
      - How long does a fracture take to heal?
    no_match:
      - I waited a long time

  - id: en.duration.length
    pattern: what "duration"|"length of time"|"time needed"|"period required"
    match:
      - What is the duration of the course?
    no_match:
      - The duration was short

  - id: en.duration.when
    pattern: '"when" "can"|"will"|"does"|"should"|"is the best time"|"is it time"|"would"'
    match:
      - When can I walk after surgery?
    no_match:
      - When I walk it hurts

  - id: en.duration.age
    pattern: '"at what age"|"what is the age"|"what age"|"until what age"|"in what month"|"in which month"|"in any month"|"in which week"'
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

answers:
  - id: en.duration.answer_period
    pattern: '"lasts"|"takes"|"within"|"for" ..3 ( <number>|counted period )'
    extracts: duration
    match:
      - It lasts about 7 days
    no_match:
      - It lasts a while
