about: How to treat or get rid of something

slots:
  problem: [disease, symptom]
  place: [body_part]
  means: [drug, procedure]
  situation: [state]
  test: [test]

hypotheses:
  - "{problem} is treated with"
  - "To get rid of {problem}, you should"
  - "{means} cures {problem}"

words:
  treatment:
    - treatment | treatments | cure | remedy | solution | solutions | therapy | medicine
    - medication | medications | medicines | drug | drugs | cream | ointment | therapies
    - remedies | cures | meds | antibiotic | antibiotics | herb | herbs | recipe | exercises
    - shampoo | treatment options | options for | pills for | toothpaste | recipes
    - preparation | pill to | pills to | tablets for | tablets to | creams | ointments
    - lotion | lotions | gel for | drops for | spray for | vitamins for | vitamin for
    - supplement for | supplements for | painkiller | painkillers | antidote
    - prescription for | treatment method | relief for | analgesic | panacea | quick fix
    - moisturizer | vitamins to | vitamins that | pills that | drops that | exercise that
  treat:
    - treat | treated | cure | cured | get rid | rid of | remove | relieve | overcome
    - eliminate | deal with | reduce | treatment | solve | treating | fix | correct
    - alleviate | ease | control | manage | whiten | lighten | strengthen | treats | heal
    - help with | reverse | improve | lower | shrink | clear up | get over | cope with
    - slow down | lessen | soothe | regrow | therapy | remedy | rid | relief | cures
    - removing | reducing | stopping | curing | quit | enlarge | whitening | bleach
    - get back | restore | handle | resolve | combat | fight | calm | unclog | tighten
    - soften | straighten | hide | eradicate | repair | regulate | break the habit | give up
    - minimize | decrease | bring down | recover from | managed | handled | relieved
    - controlled | removed | fixed | corrected | bleaching | address | addressed
    - get relief | be rid | break up | dissolve | prolong | speed up
  what_to_do:
    - what to do | what are my options | what are the options | what are our options
    - what are my choices | what is the next step | what are the next steps
    - what should be my next step | what steps | what measures | what action
    - what is the action | what now | what is recommended | what is good for
    - what's good for | what works for | what works best | what helps | what kills
    - what clears up | what cured | what would you do | what do you think I should do
    - is there help for | is there any help for | advise me what | what advice
    - what is your advice | what's your advice | what are your recommendations
    - what are the recommendations | what tips | what is the best thing to do
    - what else is there | what is the best course | what are his options
    - what are her options | what options | what should you do | what can you do
    - what do you think I can do
  left_in_arabic:
    - malhl | maalhl | maalaj | malalaj | mahuallaj | maalag | tnsahouna | tnsahonna
    - tnsahuna | mahal | maahal | fmaahal | fmalalaj | maalajha | ptnsahna
  something:
    - something | anything | a thing | thing
  helps:
    - help | helps | relieves | stops | removes | reduces
  taking:
    - taking | took | prescribed | my | am on | stop | stopped | started | this | if
    - whether | the drug | the medicine | the medication | your
  asked_otherwise:
    - does | is | can | how | when | side | cost
  asked_more:
    - effects | effect | cost | duration | after | risks | period | of treatment
    - of the treatment | during | with | benefits | damage | time | symptoms
  weight:
    - weight | my weight | the weight | in weight
  boost:
    - increase | raise | boost | lengthen | grow | thicken | build | stimulate | delay
    - make my | get my | regain | activate | make the | make them | make it | make your
    - last longer | leave the habit | unify
  prevents:
    - to prevent | to avoid | to know | it for | this for
  interacting:
    - interact | interaction | side effects | link | relationship | harm | risk | damage
    - difference | problem | during
  lasting:
    - how long | how much | how many | how often | how effective | how well | how safe
    - how successful
  dosing:
    - the dose | my dose | the dosage | my dosage | me if
  modal:
    - should | can | could | do | shall | must | will | would | might | is to | need to
    - have to
  patient:
    - I | we | he | she | one
  act:
    - do | take | use | try | give | apply | put on | be done | be used | be taken
  counsel:
    - advice | tips | suggestions | recommendations | ideas on how
  recommends:
    - advise | advising | recommend | suggest
  whatever:
    - no matter | that is | this is | that's | for a living | do anything to
  in_it:
    - this | these | my | in the
  not_sought:
    - interact | interacts | cause | causes | can cause | contain | contains | to avoid
    - should be avoided | should I avoid | I take | I am taking | I am on
  quitting:
    - stop taking | stop using
  stated:
    - is | was | has | gave | made | did
  other_thing:
    - dose | dosage | strength | time | test | tests | precautions
  unwanted:
    - no | not | never | without | not a | not the | not any | not want | not need | took
    - took a | took the | taking the | tried | used | use the | gave me a | found a
    - not find a | not found a | than | is no | in the solution | of the solution
    - for injection | for infusion | for inhalation | for oral | they | he | she | only
    - and give me the | do not need
  habit:
    - smoking | drinking | snoring | habit | masturbation | masturbating | it | this | them
    - from
  mixing:
    - shook | shake | mix | mixed | dilute | inject | injected | drink | drank | store
    - keep | spilled | in | of | with
  otherwise:
    - the risk | my risk | the chance | the chances | dose | dosage | the dose | foods
    - food | diet | doctor | test | tests | time | how long | cause | causes | reason
    - reasons | factors | effects | side effects | harm | damage | risk | danger | problem
    - relationship | difference | benefits | use of | need to | have to | want to | like to
    - used to | took | I take | drinks | fruits | dangerous
  lessen:
    - treat | treats | cure | get rid | remove | removes | relieve | relieves | eliminate
    - reduce | reduces | strengthen | strengthens | lighten | whiten | prolong | address
    - solve | ease | alleviate | enlarge | increase | increases | lengthen
  trials:
    - clinical trial | clinical trials | drug trials | trials for | part in a study
    - part in a trial

questions:
  - id: en.treatment.what
    pattern: what best? best? "way to"|"method of"|"methods of"|"its"|"the"? treatment|"treat"|"treats"
    unless: [not_sought, recounted]
    match:
      - What is the best treatment for acne?
    no_match:
      - Which drugs cause hair loss?
      - I finished the treatment for acne

  - id: en.treatment.exists
    pattern: there_is|"is it a"|"is it any" ..3 treatment
    unless: [interacting, in_it]
    match:
      - Is there a final cure for eczema?
    no_match:
      - Is there gluten in this medicine?
      - There is no cure, they said

  - id: en.treatment.how
    pattern: how ..4 treat
    unless: [lasting, recounted, quitting, weight]
    match:
      - How can I get rid of dandruff?
    no_match:
      - I have learned how to cope with it
      - How do I stop taking it?
      - How does dandruff spread?

  - id: en.treatment.request
    pattern: want|enquire ..4 treatment|"treating"
    unless: [taking]
    match:
      - I want a medicine for cough
      - I need the name of a cream for eczema
    no_match:
      - Please tell me if the drug expires
      - I took a medicine for cough

  - id: en.treatment.what_to_do
    pattern: what_to_do
    unless: [prevents, recounted]
    match:
      - My tooth hurts, what are my options?
    no_match:
      - The nurse told us what to do
      - I do what the dentist says

  - id: en.treatment.title
    pattern: ^^ "the"? best? treatment "of"|"for"|"to" ..3 <problem>
    match:
      - Treatment of constipation in children
    no_match:
      - I stopped the treatment of acne

  - id: en.treatment.untranslated
    pattern: left_in_arabic
    match:
      - I have back pain Malhl
    no_match:
      - I have back pain

  - id: en.treatment.can_treat
    pattern: possible ..7 "be treated"|"be cured"|"be fixed"|"be corrected"|"be reversed"|"be removed"|"treatable"|"curable"
    unless: [statement]
    match:
      - Can a squint be treated in adults?
    no_match:
      - A squint was treated early

  - id: en.treatment.treats
    pattern: auxiliary ..2 <drug|food|procedure>|"medicine"|"medication"|"tablets" ..4 "treat"|"treats"|"cure"|"relieve"|"addresses"|"eliminate"
    unless: [statement, recounted]
    match:
      - Does honey cure a cough?
    no_match:
      - Does honey cause a cough?

  - id: en.treatment.way
    pattern: what|there_is|want|"the best" ..3 "way to"|"ways to"|"method to"|"methods to"|"thing to"|"way of"|"means to"|"way" "to"? treat|boost
    unless: [weight]
    match:
      - What is the best way to whiten teeth?
    no_match:
      - What is the best way to sleep?

  - id: en.treatment.topic
    pattern: ^ ..4 "treatment"|"treatments"|"cure"|"remedy"|"remedies"|"treating" ..4 $$
    unless: [personal, asked_otherwise]
    match:
      - Gout treatment for the elderly
    no_match:
      - My gout treatment failed

  - id: en.treatment.something
    pattern: there_is|want ..1 something ..3 treat|helps
    match:
      - Is there anything that helps with cramps?
    no_match:
      - Is there anything wrong?

  - id: en.treatment.possible
    pattern: '"is it possible to"|"possibility to"|"can you"|"can I"|"can we"|"can one" "treat"|"cure"|"get rid"|"reverse"|"remove"|"fix"|"correct"|"increase"|"enlarge"|"lengthen"|"whiten"|"address"'
    unless: [dosing, weight]
    match:
      - Is it possible to cure vitiligo?
    no_match:
      - It is hard to cure vitiligo

  - id: en.treatment.rid
    pattern: want ..2 "treat"|"cure"|"get rid"|"relieve"|"overcome"|"solve"|"quit"|"whiten"|"bleaching"|"enlarge"|"lengthen"
    unless: [negative, weight]
    match:
      - I want to get rid of warts
    no_match:
      - Please fix the link
      - I don't want to treat it

  - id: en.treatment.best
    pattern: ^^ opener? opener? "the"? best|"any"|"need"|"need a" treatment
    unless: [interacting, stated]
    match:
      - Best cream for eczema?
    no_match:
      - It is the best treatment I have had
      - The cream was effective for a week

  - id: en.treatment.treatable
    pattern: '"is"|"are" ..4 "treatable"|"curable"'
    unless: [statement]
    match:
      - Is lupus treatable?
    no_match:
      - They say it is treatable

  - id: en.treatment.late
    pattern: '"what is"|"what are"|"what''s"|"what the" ..4 "treatment"|"cure"|"solution"|"remedy"'
    unless: [taking, asked_more]
    match:
      - What is the bad breath treatment?
    no_match:
      - What are the side effects of treatment?

  - id: en.treatment.trials
    pattern: there_is|what|want|"any"|"join"|"enroll in"|"participate in"|"eligible for"|"qualify for"|"running" ..3 trials
    match:
      - Are you running clinical trials for lupus?
    no_match:
      - I left the clinical trial

  - id: en.treatment.make
    pattern: '"how" "can I"|"do I"|"to"|"can you"|"do you"|"can we" boost'
    unless: [weight]
    match:
      - How can I boost my iron?
    no_match:
      - How can I increase my weight?

  - id: en.treatment.has
    pattern: '"does"|"do"|"is" ..5 "have"|"has" article? best? "cure"|"treatment"|"solution"|"remedy"'
    unless: [statement, negative]
    match:
      - Does tinnitus have a cure?
    no_match:
      - It does not have a cure

  - id: en.treatment.treated
    pattern: '"is it treated"|"is this treated"|"are they treated"|"it be treated"|"is it cured"|"need to be treated"|"does it need treatment"|"do I need treatment"|"does it require treatment"|"do I need medication"|"do I need antibiotics"'
    match:
      - I have a stye, does it need treatment?
    no_match:
      - It was treated

  - id: en.treatment.ways
    pattern: there_is "any"|"a"|"an"? "effective"|"natural"|"home"|"safe"|"other" "way"|"ways"|"method"|"methods"
    match:
      - My child still wets the bed, are there natural ways?
    no_match:
      - There are natural ways

  - id: en.treatment.imperative
    pattern: ^ "treat"|"treating"|"get rid of"|"getting rid of"|"remove"|"removing"|"help with"|"help for"|"relief from"|"coping with"|"dealing with"
    match:
      - Getting rid of warts
    no_match:
      - I keep getting rid of warts

  - id: en.treatment.anything
    pattern: there_is something ..3 "can"|"could"|"to" ..1 "try"|"take"|"use"|"do"|"be done"|"apply"
    unless: [prevents]
    match:
      - Is there anything else he could try?
    no_match:
      - Is there anything wrong?

  - id: en.treatment.prescribed
    pattern: what ..3 "prescribe"|"prescribed"|"given"|"used" "for"|"to treat" ..1 <problem>
    match:
      - What do doctors usually prescribe for gout?
    no_match:
      - What is it prescribed for?

  - id: en.treatment.wondered
    pattern: wonder ..6 "be treated"|"be cured"|"treatable"|"curable"|"a cure"|"a treatment"
    match:
      - I wonder if it can be treated
    no_match:
      - Gout can be treated

  - id: en.treatment.paired
    pattern: '"cause"|"causes"|"reason"|"reasons"|"symptoms"|"diagnosis"|"prevention" "and"|"or" ..1 "treatment"|"treatments"'
    unless: [narrated, recounted]
    match:
      - Gout, its causes and treatment
    no_match:
      - My doctor explained the causes and treatment
      - I had a diagnosis and treatment

  - id: en.treatment.its
    pattern: '"and its"|"and their"|"method of"|"methods of"|"way of"|"ways of" "treatment"'
    match:
      - Dry eyes and their treatment
    no_match:
      - I finished the treatment

  - id: en.treatment.what_can_i
    pattern: '"what"|"which" ..2 modal patient "need to"|"have to"? act'
    unless: [prevents, other_thing]
    match:
      - What else can I use for warts?
      - My tooth hurts, what should I do?
    no_match:
      - What dose should I take?
      - What can I do to prevent warts?

  - id: en.treatment.what_i_can
    pattern: '"what"|"anything"|"something" "else"|"that"? patient modal act'
    unless: [prevents, whatever, recounted]
    match:
      - Tell me what I should do
    no_match:
      - It hurts no matter what I do

  - id: en.treatment.what_can_be
    pattern: '"what"|"anything"|"something" "else"|"that"? modal|"to"? "be done"|"be used"|"help"'
    unless: [whatever, prevents]
    match:
      - What can be done for tinnitus?
      - Can anything be done?
    no_match:
      - That is what should be done

  - id: en.treatment.advised
    pattern: '"what"|"how" modal|"are"? "you"? recommends'
    match:
      - What would you suggest for a stye?
    no_match:
      - They recommend rest

  - id: en.treatment.counsel
    pattern: what|want|"any"|"need"|"want"|"give me" "some"|"your"|"to"? counsel "for"|"on"|"to"|"about" ..2 <problem>|treat
    match:
      - Any tips for insomnia?
    no_match:
      - Any advice would be appreciated
      - Thanks for the tips

  - id: en.treatment.stop
    pattern: how|what|want ..3 "stop" ..2 <problem>|habit
    unless: [lasting, recounted, quitting]
    match:
      - How can I stop my nosebleeds?
    no_match:
      - How do I stop prednisone?

  - id: en.treatment.solution
    pattern: '"a"|"the"|"any"|best "solution"|"solutions" "please"|"doctor"|"and thank you"|"thanks"? $$'
    unless: [unwanted, mixing]
    match:
      - My heels crack, any solution?
    no_match:
      - I shook the solution

  - id: en.treatment.aim
    pattern: '"solution"|"solutions"|"cure"|"remedy"|"remedies" "for"|"to" ..4 <problem>|treat|"problem"'
    unless: [unwanted]
    match:
      - Hoping for a cure for my eczema
    no_match:
      - They say there is no cure for eczema

  - id: en.treatment.named
    pattern: '"want"|"need"|"give me"|"suggest"|"recommend"|"name of"|"names of"|"what about" "a"|"an"|"the"|"some"? best? best? treatment'
    unless: [unwanted, taking]
    match:
      - Could you give me the name of a good ointment?
    no_match:
      - I do not want any medication

  - id: en.treatment.what_late
    pattern: '"what"|"what is"|"what are" ..3 treatment "for"|"to"|"of"|"that"|"which"|"used"|"works"|"is best"|"can"|"should"'
    unless: [taking, asked_more, interacting, not_sought, other_thing]
    match:
      - What antifungal cream works on ringworm?
    no_match:
      - What is this cream for?

  - id: en.treatment.as_well
    pattern: what|inverted|"why" ..16 "and"|"or" "the"|"its"? best? "treatment"|"treated"|"cure"|"solution" "please"|"and thank you"|"thanks"? $$
    match:
      - Why do my gums bleed, and the treatment?
    no_match:
      - I had tests and treatment

  - id: en.treatment.what_i_do
    pattern: '"what I do"|"what we do"|"what work" "now"|"please"|"please help"|"please help me"? $$'
    unless: [whatever, recounted]
    match:
      - My back is worse, what I do?
    no_match:
      - It hurts no matter what I do

  - id: en.treatment.help_with
    pattern: want|"need"|"any" "some"? "help"|"relief" "with"|"for"|"from" ..2 <problem>
    unless: [negative]
    match:
      - I need help with my insomnia
    no_match:
      - I need help with my password

  - id: en.treatment.needs
    pattern: auxiliary ..3 "need"|"needs"|"require"|"requires" "treatment"|"to be treated"|"treating"
    unless: [statement]
    match:
      - Do small fibroids need treatment?
    no_match:
      - They do not need treatment

  - id: en.treatment.purpose
    pattern: '"what is the"|"what are the"|"what the"|"is there"|"are there"|"I want a"|"I need a" ..7 "to"|"that"|"which" lessen'
    unless: [otherwise, weight]
    match:
      - Is there a gadget to relieve snoring?
    no_match:
      - What are the factors that increase snoring?

  - id: en.treatment.best_for
    pattern: what best ..3 "for" ..1 <problem>
    unless: [otherwise]
    match:
      - What is the best thing for dandruff?
    no_match:
      - What is the best diet for gout?

  - id: en.treatment.last
    pattern: ^ "what" ..10 "treatment"|"therapy"|"treated" $$
    unless: [taking, asked_more, otherwise]
    match:
      - What is the stiff frozen left shoulder treatment?
    no_match:
      - What are the side effects of treatment?

  - id: en.treatment.suggestions
    pattern: <problem> ..8 "any" "suggestions"|"tips"|"recommendations" $$
    match:
      - My daughter has eczema, any suggestions?
    no_match:
      - I lost my password, any suggestions?

answers:
  - id: en.treatment.answer_named
    pattern: treat|treatment|"take"|"use" ..5 ( <drug|procedure> )
    extracts: treatment
    match:
      - It is treated with antibiotics
    no_match:
      - It is treated easily
