about: What the asker has

slots:
  complaint: [symptom, disease]
  place: [body_part]
  situation: [state, test, drug, procedure]

hypotheses:
  - "{complaint} may be a sign of"
  - "{complaint} in the {place} suggests"

words:
  points:
    - indicate | indicates | sign of | evidence of | symptom of | symptoms of
    - indication of | signs of | indicative of | mean I have | a sign | a symptom
    - indication | suggest | sound like | sounds like | an indication | refers to | point to
    - points to | signify | a warning of | indicator for | indicator of
  what_could:
    - what could this be | what could it be | what might this be | what do I have
    - what is wrong with me | what are these symptoms | what could this mean
    - what can it be | what can this be | what could that be | what it could be
    - what this could be | what it might be | what this might be | what is happening to me
    - what's wrong with me | what is going on | what is this condition | what these symptoms
    - what is the nature of | what the nature of | what am I suffering | what do I suffer
    - what disease do I | what is my illness | please diagnose | need a diagnosis
    - what is it that I have | what is this disease | what is your interpretation
    - what your interpretation | what could they be | what could these be | what might it be
    - what could be wrong | what might be wrong | what's going on | what is happening
    - what's happening | idea what this is | idea what it is | know what this is
    - know what I have | tell me what I have | what do you think it is
    - what do you think this is | what does this sound like | what does he have
    - what does she have | what is my case | what is my disease | what is the disease
    - what is this thing | diagnose my | to diagnose the case | what does this indicate
    - what does it indicate | what is the interpretation | is it a disease
    - is this a disease | am I sick | am I ill | is something wrong
    - is there something wrong | what's wrong | what is wrong | what it may be
    - what this may be | what they might be | what they could be | what could be this
    - what might be this | what can be this | tchkaskm | what these could be
    - what could I have | what might I have | what could he have | what could she have
    - what would this be | what is my problem | what type of disease | what kind of disease
    - what does that indicate | what do these symptoms | is this considered a disease
    - what are these signs | what do you think I have | what is my diagnosis
    - what does the appearance | what could these symptoms
  suspects:
    - could it be | could this be | can it be | is it | is this | could that be
    - can this be | might it be | might this be | is that | could he have | could she have
    - does he have | does she have | whether it is | whether this is | if this is
    - are these | is that considered | is this considered | is it considered
    - could it just be | is it just | is this just | could these be | could it possibly be
    - wondering if it is | wondering if I have | does it sound like | does this sound like
  have_i:
    - do I have | am I suffering | do I suffer | am I infected | could I have
    - this mean that I have | this mean I have | do you think I have | might I have
    - whether I have | am I having | have I got | this means that I have
    - this mean that I suffer | this mean I suffer | that mean I have
    - that mean that I have | this mean that I am | that mean I am | do I really have
    - could my son have | could my daughter have | does my son have | does my daughter have
    - does my child have | does my baby have | possible that I am infected
    - possible that I suffer
  asks_meaning:
    - what
  other_link:
    - from | because | due | caused | for | to | with | normal | safe | possible | true
    - cause | causes | treat | causing
  what_next:
    - I should | I can | I need | I must | I have to | I will | I cannot
  may_be:
    - is it possible to be | is it possible that it is | is it possible that I have
    - is it possible that this is | is it possible I have | is it possible that he has
    - is it possible that she has | could I be having | could I be suffering from
    - is it likely to be
  cured:
    - cured | treated | rid | free | pregnant | born | infected | tested | immune
  asks_why:
    - why
  measured:
    - if my | when my | that the percentage | result | to be
  known:
    - note | after | since | how | is | was

questions:
  - id: en.diagnosis.what
    pattern: what "your"|"my"|"his"|"her"? "diagnosis"|"condition"|"problem"|"wrong with"
    match:
      - What is the diagnosis of my case?
    no_match:
      - The diagnosis was late

  - id: en.diagnosis.have_i
    pattern: have_i ..3 <complaint>
    unless: [asks_why]
    match:
      - Do I have diabetes?
    no_match:
      - I have diabetes
      - Why do I have headaches?

  - id: en.diagnosis.points
    pattern: '"is"|"does"|"are"|"do"|"whether"|"could" "this"|"these"|"that"|"it"|"they" "is"|"be"|"symptoms"|"pain"? article? points'
    match:
      - Is this a sign of cancer?
    no_match:
      - This is a sign of healing

  - id: en.diagnosis.could_be
    pattern: suspects article? ..2 <disease>
    unless: [other_link, asks_meaning]
    match:
      - Could this be appendicitis?
    no_match:
      - It could be appendicitis
      - Is it safe with diabetes?

  - id: en.diagnosis.open
    pattern: what_could
    unless: [negative]
    match:
      - I have a lump, what could this be?
    no_match:
      - It could be a cyst

  - id: en.diagnosis.bare
    pattern: '"what is this"|"what is that"|"what are these"|"what is it"|"what are they" "exactly"|"please"|"doctor"|"and thank you"? $$'
    match:
      - I have a lump behind my ear, what is it?
    no_match:
      - What is it made of?

  - id: en.diagnosis.is_it
    pattern: ^^ "is it"|"is this"|"is that" article? ..1 <disease|symptom> "or"
    match:
      - Is it asthma or flu?
    no_match:
      - Is it good or bad?

  - id: en.diagnosis.condition
    pattern: '"what is this"|"what are these" ..1 <complaint>|"spots"|"bumps"|"marks"|"dots"|"feeling"'
    match:
      - What is this rash on my arm?
    no_match:
      - What is this form?

  - id: en.diagnosis.indicates
    pattern: '"does"|"do"|"could"|"is"|"are" ..12 "indicate"|"indicates"|"evidence of"|"indicative of"'
    unless: [statement, asks_meaning]
    match:
      - Does dark urine indicate a liver problem?
    no_match:
      - It does not indicate anything

  - id: en.diagnosis.means
    pattern: '"does this mean"|"does that mean"|"does it mean"'
    unless: [asks_meaning, what_next]
    match:
      - My gums bleed, does that mean my teeth will fall out?
    no_match:
      - Does that mean I should stop?
      - What does that mean?

  - id: en.diagnosis.bare_and
    pattern: '"what is this"|"what is it"|"what are these" "and" "how"|"what"|"is"|"should"'
    match:
      - I found a bump, what is it and how do I treat it?
    no_match:
      - What is it made of and why?

  - id: en.diagnosis.wondered
    pattern: wonder|"is there"|"mean that" "I have"|"I might have"|"I may have"|"he has"|"she has"|"this is"|"it is"|"this could be"|"it could be" article? ..1 <disease>
    match:
      - I am wondering if this could be gout
    no_match:
      - I am wondering if I have time

  - id: en.diagnosis.may_be
    pattern: may_be article? ..2 <disease>
    unless: [cured]
    match:
      - Is it possible that I have lupus?
    no_match:
      - Is it possible to be cured of lupus?

  - id: en.diagnosis.meaning
    pattern: '"what does it mean"|"what does this mean"|"what does that mean"|"what it means"|"what this means"|"what could it mean"'
    unless: [measured]
    match:
      - My tongue is white, what does that mean?
    no_match:
      - What does it mean if my iron is low?

  - id: en.diagnosis.request
    pattern: want|enquire|"need" ..3 "diagnosis"|"diagnose"
    unless: [recounted, known]
    match:
      - I would like a diagnosis of this rash
    no_match:
      - Please note my diagnosis is lupus

  - id: en.diagnosis.am_i
    pattern: '"am I" "a"? "diabetic"|"anemic"|"anaemic"|"allergic"|"depressed"|"infected"|"bipolar"|"autistic"'
    match:
      - My sugar is 150, am I diabetic?
    no_match:
      - Like my aunt I am anemic

  - id: en.diagnosis.is_there
    pattern: '"is there"|"is he"|"is she" "infected with"|"suffering from"? <disease> $$'
    match:
      - My iron is low, is there anemia?
    no_match:
      - Is there anemia treatment?

answers:
  - id: en.diagnosis.answer_likely
    pattern: '"probably"|"likely"|"may be"|"you have"|points ..3 ( <disease> )'
    extracts: condition
    match:
      - You probably have tonsillitis
    no_match:
      - You should rest
