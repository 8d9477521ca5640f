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
    - indicate | indicates | sign of | evidence of | symptom of | symptoms of | indication of
    - signs of
  what_could:
    - what could this be | what could it be | what might this be | what do I have
    - what is wrong with me | what are these symptoms
  suspects:
    - could it be | could this be | can it be | is it | is this | is it possible to be
  have_i:
    - do I have | am I suffering | do I suffer | am I infected | could I have
    - this mean that I have | this mean I have

questions:
  - id: en.diagnosis.what
    pattern: what "your"|"my"? "diagnosis"|"condition"|"problem"|"wrong with"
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

answers:
  - id: en.diagnosis.answer_likely
    pattern: '"probably"|"likely"|"may be"|"you have"|points ..3 ( <disease> )'
    extracts: condition
    match:
      - You probably have tonsillitis
    no_match:
      - You should rest
