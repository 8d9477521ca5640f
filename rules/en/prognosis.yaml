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
    - permanent | grow back | return to normal | outgrow | resolve | reversible | turn into
    - get worse over time | progress over time | progress to | come back | recur | clear up
    - go back to normal | back to normal | last forever | lifelong | go down on its own
    - fade | get bigger | keep growing | ever stop | stay like this | stay this way
    - remain like this | evolve | gets worse | heal itself | live a normal life | regain
    - worsen with age | comes back | ever be able | get well | be temporary | progress
    - recur again | shrink on its own
  healing_time:
    - to heal | to recover | how long | will disappear | help | make | you will | do you
  conceiving:
    - of becoming | of pregnancy | of getting | of having | in pregnancy
  outside:
    - sperm | virus | germs | bacteria | lice | egg | on | outside | in the

questions:
  - id: en.prognosis.heals
    pattern: ^^ opener? opener? whether ..8 heals
    unless: [statement, healing_time]
    match:
      - Will the scar go away?
    no_match:
      - The disease will get worse
      - The pain does not go away

  - id: en.prognosis.success
    pattern: '"success rate"|"rate of success"|"chances of recovery"|"chance of recovery"|"cure rate"|"is there hope"|"is there any hope"'
    unless: [conceiving]
    match:
      - What is the success rate of LASIK?
    no_match:
      - I had LASIK

  - id: en.prognosis.outlook
    pattern: what|want|enquire ..5 "prognosis"|"life expectancy"|"survival rate"|"outlook"|"to expect"|"I expect"|"we expect"|"chances of survival"|"mortality rate"|"life span"|"lifespan"
    unless: [recounted]
    match:
      - What is the life expectancy with this disease?
    no_match:
      - His life expectancy was short
      - I expect to be well soon

  - id: en.prognosis.it
    pattern: inverted|wonder|"chances"|"was wondering" ..4 heals|"improve with time"|"it temporary"|"or temporary"|"be chronic"
    unless: [healing_time]
    match:
      - I lost my sense of smell and will it come back?
    no_match:
      - It will come back

  - id: en.prognosis.ever
    pattern: '"will I ever"|"will he ever"|"will she ever"|"will it ever"|"will my" ..3 "again"|"back"|"normal"|"stop"|"end"'
    match:
      - Will he ever run again?
    no_match:
      - He will never run again

  - id: en.prognosis.returns
    pattern: '"will"|"can"|"does"|"could" <problem>|"it"|"they"|"this" "ever"? "return"|"recur"|"come back"|"go away"|"disappear"|"heal"'
    unless: [statement]
    match:
      - It was removed, but can cancer return?
    no_match:
      - I hope that it will return

  - id: en.prognosis.heading
    pattern: ^ ..3 "prognosis"|"life expectancy"|"survival rate" ..4 $$
    unless: [personal]
    match:
      - Lupus prognosis
    no_match:
      - My prognosis is good

  - id: en.prognosis.live
    pattern: '"how long"|"how many years" ..6 "live"|"survive"'
    unless: [outside]
    match:
      - How long can one live with cirrhosis?
    no_match:
      - How long do sperm live?

answers:
  - id: en.prognosis.answer_outlook
    pattern: ( heals ..1 "completely"|"gradually"|"with time"|"on its own" )
    extracts: outlook
    match:
      - It will disappear with time
    no_match:
      - It needs surgery
