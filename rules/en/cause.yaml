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
    - why not
  left_in_arabic:
    - maspb | masbb | maspabh | maspabha | maaspab | maaspabha | malspb | maalspb | maspbh
    - maspbha | mahospb | maalaspab
  what_causes:
    - what can cause | what could cause | what would cause | what might cause
    - what may cause | what makes | what leads to | how do you get | how does one get
    - how did I get | how do people get | what is behind | what explains
    - how do you explain | where does it come from | do not know the cause
    - do not know the reason | don't know the cause | don't know what causes | how come
    - what brings on | what brought this on | what can trigger | what could explain
    - what do you explain | how to explain | what would make | what could make
    - what can make | what is making | what is responsible for | do not know what causes
    - what's causing | how does someone get | how does a person get | how do children get
    - how do you develop | caused by what | due to what | what is it due to
    - what is this due to | what is it from | what is this from | what contributes to
    - what leads
  asks_whether:
    - does | do | can | is | will | it | could | are
  told:
    - what | he | she | this is | said | it is | that | which | this | who | was | think
    - know | told me | not | of my | of his | of her | says | thinks | believe | believes
    - suspect | if | to be
  relative:
    - which cause | which causes | which caused | which triggers | which trigger
    - which is the reason | which is the cause
  other_get:
    - get rid | get tested | get a prescription
  tested:
    - analysis | the analysis | test | the test | examination | the examination
  unexplained:
    - no | not | without | for some | for this | for that | that is | this is | it is
    - which is | he | she | they

questions:
  - id: en.cause.what
    pattern: what "this"|best? best? cause
    unless: [relative, recounted]
    match:
      - What are the causes of hair loss?
    no_match:
      - I take iron, which causes constipation
      - The cold causes my cough

  - id: en.cause.why
    pattern: '"why"'
    unless: [reported, recounted]
    match:
      - Why do my hands shake?
    no_match:
      - I understand why they chose it
      - That is why I stopped

  - id: en.cause.request
    pattern: want|enquire|"possible to" ..3 "know"|"explain"|"clarify"|"identify"|"find"|"determine"? "the"|"its" best? cause
    unless: [recounted]
    match:
      - I want to know the reason for this itching
    no_match:
      - The doctor could not explain the reason
      - I do not know the reason

  - id: en.cause.due_to
    pattern: inverted|"is that" ..6 because_of
    unless: [statement, tested]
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
      - A sore elbow

  - id: en.cause.could_be
    pattern: '"what could be"|"what can be"|"what might be"|"what may be"|there_is article? best|"another"? cause'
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
    unless: [other_get, recounted]
    match:
      - What could cause night sweats?
    no_match:
      - How do you get rid of warts?
      - That could cause night sweats

  - id: en.cause.blamed
    pattern: whether|possible ..9 "be the cause"|"be the reason"|"be causing"|"have caused"|"be a cause"|"be a reason"|"be to blame"|"be responsible"|"be behind"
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
    pattern: '"is"|"are"|"whether" ..5 "the cause"|"the reason"'
    unless: [told, unexplained, statement, recounted]
    match:
      - Is the pill the reason?
    no_match:
      - I think that is the cause
      - My doctor says it is the reason

  - id: en.cause.from
    pattern: '"is it"|"is this"|"is that"|"could it be"|"could this be"|"can it be"|"can this be" "from" ..2 <problem|situation>'
    match:
      - I am itchy, could this be from the antibiotics?
    no_match:
      - Is it from Canada?

  - id: en.cause.arises
    pattern: '"how does"|"how do"|"how did"|"how is"|"where does"|"where do" ..4 "happen"|"occur"|"develop"|"form"|"start"|"caused"|"come from"'
    unless: [personal]
    match:
      - How do kidney stones form?
    no_match:
      - How do I start jogging?

  - id: en.cause.because
    pattern: '"is it"|"is this"|"is that"|"could it be"|"could this be" "just"|"all"? "because"'
    match:
      - My legs ache, is it because I stand all day?
    no_match:
      - It is because I stand all day

  - id: en.cause.wondered
    pattern: wonder ..5 because_of|"the cause"|"the reason"
    match:
      - I wonder if the rash is due to soap
    no_match:
      - The rash is due to soap

  - id: en.cause.it_is
    pattern: '"is it"|"is this"|"is that" "the"|"a" best? "cause"|"reason"'
    match:
      - I skip breakfast, is that the reason?
    no_match:
      - Is it causing acne?

  - id: en.cause.late
    pattern: what ..5 "reason"|"reasons"|"probable cause"
    unless: [unexplained, recounted, relative]
    match:
      - What do you think the reason is?
    no_match:
      - I asked what to take, for no reason

  - id: en.cause.opening
    pattern: ^^ opener? "is"|"are"|"do"|"could" ..12 "is due to"|"a cause"|"is a reason"|"one of the reasons"|"one of the causes"
    unless: [statement]
    match:
      - Is loud music a cause of tinnitus?
    no_match:
      - Is there a cure for deafness due to age?

answers:
  - id: en.cause.answer_due_to
    pattern: because_of|"causes" ..4 ( <disease|symptom|state|drug> )
    extracts: cause
    match:
      - It may be due to anemia
    no_match:
      - It will pass
