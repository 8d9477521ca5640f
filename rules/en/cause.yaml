about: Why something happens

slots:
  problem: [disease, symptom]
  place: [body_part]
  situation: [state, drug, procedure, test]

hypotheses:
  - "{problem} is caused by"
  - "The reason for {problem} is"
  - "{problem} in the {place} results from"

words:
  cause:
    - cause | causes | reason | reasons | explanation | caused | source | causing
    - trigger | triggers | etiology | origin | the cause | the reason
  reported:
    - that is why | that's why | this is why | reason why | which is why | no matter why
  left_in_arabic:
    - maspb | masbb | maspabh | maspabha | maaspab | maaspabha | malspb | maalspb
  what_causes:
    - what can cause | what could cause | what would cause | what might cause
    - what may cause | what makes | what leads to | how do you get | how does one get
    - how did I get | how do people get | what is behind | what explains
    - how do you explain | where does it come from | do not know the cause
    - do not know the reason | don't know the cause | don't know what causes
  asks_whether:
    - does | do | can | is | will | it | could | are
  told:
    - what | he | she | this is | said | it is

questions:
  - id: en.cause.what
    pattern: what best? cause
    match:
      - What are the causes of hair loss?
    no_match:
      - The cold causes my cough

  - id: en.cause.why
    pattern: '"why"'
    unless: [reported]
    match:
      - Why do my hands shake?
    no_match:
      - That is why I stopped

  - id: en.cause.request
    pattern: want|enquire ..3 "know"|"explain"|"clarify"|"identify"|"find"? "the"|"its" cause
    match:
      - I want to know the reason for this itching
    no_match:
      - I do not know the reason

  - id: en.cause.due_to
    pattern: '"is it"|"is this"|"is that"|"could it be"|"can it be"|"could this be"|"can this be"|"are these"|"are they"|"is it possible" ..6 because_of'
    match:
      - Is it because of the pills?
    no_match:
      - It is because of the pills

  - id: en.cause.title
    pattern: ^^ "the"? "causes of"|"cause of"|"reasons for"|"reason for"|"reasons"|"causes for"
    match:
      - Causes of ringing in the ears
    no_match:
      - I read about the causes of acne

  - id: en.cause.untranslated
    pattern: left_in_arabic
    match:
      - Maspb pain in the knee
    no_match:
      - Pain in the knee

  - id: en.cause.could_be
    pattern: '"what could be"|"what can be"|"what might be"|"is there" article? cause'
    match:
      - What could be the reason for my dizziness?
    no_match:
      - It could be the reason

  - id: en.cause.suspect
    pattern: whether ..2 <problem> ..4 because_of
    unless: [statement]
    match:
      - Is back pain caused by sitting?
    no_match:
      - Back pain is caused by sitting

  - id: en.cause.phrase
    pattern: what_causes
    match:
      - What could cause night sweats?
    no_match:
      - That could cause night sweats

  - id: en.cause.blamed
    pattern: whether ..7 "be the cause"|"be the reason"|"be causing"|"have caused"|"be a cause"
    unless: [statement]
    match:
      - Could stress be the cause?
    no_match:
      - It may be the cause

  - id: en.cause.heading
    pattern: ^ ..3 "cause of"|"causes of"|"causes" ..4 $$
    unless: [personal, asks_whether]
    match:
      - Common causes of vertigo
    no_match:
      - My knee causes trouble

  - id: en.cause.the_cause
    pattern: ^^ "is"|"are" ..5 "the cause"|"the reason"
    unless: [told]
    match:
      - Is the pill the reason?
    no_match:
      - The pill is the reason

answers:
  - id: en.cause.answer_due_to
    pattern: because_of|"causes" ..4 ( <disease|symptom|state|drug> )
    extracts: cause
    match:
      - It may be due to anemia
    no_match:
      - It will pass
