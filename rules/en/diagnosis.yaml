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
    - indication | suggest | sound like | sounds like
  what_could:
    - what could this be | what could it be | what might this be | what do I have
    - what is wrong with me | what are these symptoms | what could this mean
    - what can it be | what can this be | what could that be | what it could be
    - what this could be | what it might be | what this might be | what is happening to me
    - what's wrong with me | what is going on | what is this condition
    - what these symptoms | what is the nature of | what the nature of
    - what am I suffering | what do I suffer | what disease do I | what is my illness
    - please diagnose | need a diagnosis | what is it that I have | what is this disease
    - what is your interpretation | what your interpretation
  suspects:
    - could it be | could this be | can it be | is it | is this | is it possible to be
    - could that be | can this be | might it be | might this be | is that
    - is it possible that it is | is it possible that I have | could he have
    - could she have | does he have | does she have | whether it is | whether this is
    - if this is | are these | is that considered | is this considered | is it considered
  have_i:
    - do I have | am I suffering | do I suffer | am I infected | could I have
    - this mean that I have | this mean I have | do you think I have | might I have
    - whether I have | am I having | have I got | this means that I have
    - this mean that I suffer | this mean I suffer | that mean I have
    - that mean that I have | this mean that I am | that mean I am

questions:
  - id: en.diagnosis.what
    pattern: what "your"|"my"|"his"|"her"? "diagnosis"|"condition"|"problem"|"wrong with"
    match:
      - What is the diagnosis of my case?
    no_match:
      - The diagnosis was late

  - id: en.diagnosis.have_i
    pattern: have_i ..3 <complaint>
    match:
      - Do I have diabetes?
    no_match:
      - I have diabetes

  - id: en.diagnosis.points
    pattern: '"is"|"does"|"are"|"do" "this"|"these"|"that"|"it" ..3 points'
    match:
      - Is this a sign of cancer?
    no_match:
      - This is a sign of healing

  - id: en.diagnosis.could_be
    pattern: suspects article? <disease>
    match:
      - Could this be appendicitis?
    no_match:
      - It could be appendicitis

  - id: en.diagnosis.open
    pattern: what_could
    match:
      - I have a lump, what could this be?
    no_match:
      - It could be a cyst

  - id: en.diagnosis.bare
    pattern: '"what is this"|"what is that"|"what are these"|"what is it" $$'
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
    pattern: '"what is this"|"what are these" <complaint>'
    match:
      - What is this rash on my arm?
    no_match:
      - What is this form?

answers:
  - id: en.diagnosis.answer_likely
    pattern: '"probably"|"likely"|"may be"|"you have"|points ..3 ( <disease> )'
    extracts: condition
    match:
      - You probably have tonsillitis
    no_match:
      - You should rest
