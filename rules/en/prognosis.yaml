about: Whether something will heal or return

slots:
  problem: [disease, symptom, procedure]
  place: [body_part]
  situation: [state, drug]

hypotheses:
  - "{problem} heals completely"
  - "{problem} may come back after treatment"

words:
  heals:
    - heal | go away | disappear | curable | recover | be cured | get better
    - go away on its own | get worse | progresses | worsen over time | be permanent
    - permanent | grow back | return to normal | outgrow | resolve | reversible
    - turn into | get worse over time | progress over time | progress to

questions:
  - id: en.prognosis.heals
    pattern: '"will"|"does"|"can"|"is"|"would"|"could"|"wondering if"|"wondering" ..6 heals|"come back"|"recur"'
    unless: [statement]
    match:
      - Will the scar go away?
    no_match:
      - The pain does not go away

  - id: en.prognosis.success
    pattern: '"success rate"|"chances of recovery"|"cure rate"|"is there hope"|"is there any hope"'
    match:
      - What is the success rate of LASIK?
    no_match:
      - I had LASIK

  - id: en.prognosis.outlook
    pattern: '"prognosis"|"life expectancy"|"survival rate"|"the outlook"|"what to expect"|"what can I expect"|"what can we expect"|"chances of survival"|"how long to live"'
    match:
      - What is the life expectancy with this disease?
    no_match:
      - I expect to be well soon

answers:
  - id: en.prognosis.answer_outlook
    pattern: ( heals ..1 "completely"|"gradually"|"with time"|"on its own" )
    extracts: outlook
    match:
      - It will disappear with time
    no_match:
      - It needs surgery
