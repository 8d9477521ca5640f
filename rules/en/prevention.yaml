about: How to avoid something

slots:
  problem: [disease, symptom, state]
  place: [body_part]

hypotheses:
  - "To prevent {problem}, you should"
  - "{problem} can be avoided by"

words:
  prevent:
    - prevent | prevention | avoid | protect | precautions | maintain | prevented
    - preventing | preventable | avoided | reduce the risk | lower the risk | reduce my risk
    - keep from | lower my risk | reduce the chance | reduce my chances | protect myself
    - ward off | keep it from | stop it from
  avoided:
    - foods to avoid | food to avoid | taken to | used to | which are

questions:
  - id: en.prevention.how
    pattern: how ..3 prevent
    unless: [recounted]
    match:
      - How can I prevent tooth decay?
    no_match:
      - I avoid sweets

  - id: en.prevention.what
    pattern: what ..3 "prevention"|"precautions"
    match:
      - What precautions should I take?
    no_match:
      - I took precautions

  - id: en.prevention.can
    pattern: '"can"|"is"|"could" ..5 "be prevented"|"preventable"|"be avoided"'
    unless: [statement]
    match:
      - Can shingles be prevented?
    no_match:
      - It can be prevented

  - id: en.prevention.way
    pattern: what|there_is ..6 "to prevent"|"to avoid"|"to protect"|"can prevent"|"to keep from"
    unless: [avoided]
    match:
      - Is there a way to prevent migraines?
    no_match:
      - I take it to prevent migraines

  - id: en.prevention.heading
    pattern: ^^ "prevention of"|"preventing"|"prevention for"|"avoiding"
    match:
      - Preventing kidney stones
    no_match:
      - I keep preventing it

  - id: en.prevention.vaccine
    pattern: there_is ..1 "vaccine"|"vaccination" "for"|"against"
    match:
      - Is there a vaccine against malaria?
    no_match:
      - I had a vaccine for flu

  - id: en.prevention.keep_from
    pattern: how ..1 "keep"|"stop" ..3 "from getting"|"from coming back"|"from spreading"|"from happening"
    match:
      - How do I keep warts from spreading?
    no_match:
      - I keep it from spreading

  - id: en.prevention.topic
    pattern: ^ ..3 "prevention" $$
    unless: [personal]
    match:
      - Migraine prevention
    no_match:
      - I believe in prevention

  - id: en.prevention.what_can
    pattern: '"what can"|"what should"|"anything" ..3 "do"|"take"|"be done" "so"|"so that" ..3 "not"|"never"|"won''t"|"doesn''t" ..1 "get"|"come back"|"happen"|"return"'
    match:
      - What can I do so it does not come back?
    no_match:
      - What can I do so I sleep?

answers:
  - id: en.prevention.answer_means
    pattern: prevent ..6 ( <drug|food|state> )
    extracts: measure
    match:
      - To prevent it, take regular exercise
    no_match:
      - It is hard to prevent
