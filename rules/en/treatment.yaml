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
    - remedies | cures | meds | antibiotic | antibiotics | herb | herbs | recipe
    - exercises | shampoo | treatment options | options for | pills for | toothpaste
    - recipes | preparation
  treat:
    - treat | treated | cure | cured | get rid | rid of | remove | relieve | overcome
    - eliminate | deal with | stop | reduce | treatment | solve | treating | fix | correct
    - alleviate | ease | control | manage | whiten | lighten | strengthen | treats | heal
    - help with | reverse | improve | lower | shrink | clear up | get over | cope with
    - slow down | lessen | soothe | regrow | therapy | remedy | rid | relief | cures
    - removing | reducing | stopping | curing | quit | enlarge | whitening | bleach
    - get back | restore
  what_to_do:
    - what should I do | what do I do | what can I do | what to do | what shall I do
    - what I do | what should I use | what should I take | what do I use
    - what can be done | what should be done | what should we do | what can we do
    - what do you advise | what do you recommend | what is your advice
    - what would you advise | what are you advising | what advice | what action
    - what should he do | what should she do | what can he do | what can she do
    - what else can I do | what else can be done | what can I take | what can I use
    - what can I give | what can he take | what can she take | what should I give
    - what would you recommend | what would you suggest | what do you suggest
    - what can you recommend | what can you suggest | what are my options
    - what are the options | what are our options | what would help | what will help
    - what helps | what can help | anything I can do | anything we can do
    - anything that can be done | something I can do | something I can take
    - anything I can take | any suggestions | any advice | any recommendations
    - what is the next step | what are the next steps | what advise | what you advise
    - please advise me | advise me what | what must I do | what I should do
    - what I can do | what do we do | please advise | what tips | can you advise me
    - how would you advise | what is the solution | what now | what cured
    - what is the cure | what should we use | what else can we do | how can this be fixed
    - what do you think I should do | what would you do | what can help me
    - what is the best way to deal
  left_in_arabic:
    - malhl | maalhl | maalaj | malalaj | cause and treatment | causes and treatment
    - reason and treatment | mahuallaj | maalag | causes and treatments | cause and cure
    - symptoms and treatment | diagnosis and treatment | reason and the treatment
    - cause and the treatment | reason and the solution | and its treatment | tnsahouna
    - tnsahonna | tnsahuna
  something:
    - something | anything | a thing | thing
  helps:
    - help | helps | relieves | stops | removes | reduces
  taking:
    - taking | took | prescribed | my | am on | stop | stopped | started | this
  plea:
    - please help | help me | need help | need your help | can you help | could you help
    - any help
  asked_otherwise:
    - does | is | can | how | when | side | cost
  asked_more:
    - effects | effect | cost | duration | after | risks | period
  lacking:
    - find | found | without | use | used
  weight:
    - weight | my weight

questions:
  - id: en.treatment.what
    pattern: what best? best? "way to"|"method of"|"methods of"|"its"|"the"? treatment|"treat"|"treats"
    match:
      - What is the best treatment for acne?
    no_match:
      - I finished the treatment for acne

  - id: en.treatment.exists
    pattern: there_is|"is it a"|"is it any" ..3 treatment
    match:
      - Is there a final cure for eczema?
    no_match:
      - There is no cure, they said

  - id: en.treatment.how
    pattern: how ..4 treat
    match:
      - How can I get rid of dandruff?
    no_match:
      - How does dandruff spread?

  - id: en.treatment.request
    pattern: want|enquire ..5 treatment
    unless: [taking]
    match:
      - I want a medicine for cough
    no_match:
      - I took a medicine for cough

  - id: en.treatment.what_to_do
    pattern: what_to_do
    match:
      - My tooth hurts, what should I do?
    no_match:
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
    pattern: '"does"|"do"|"can"|"will"|"would" ..2 <drug|food|procedure> ..4 "treat"|"cure"|"relieve"|"to treat"'
    unless: [statement]
    match:
      - Does honey cure a cough?
    no_match:
      - Does honey cause a cough?

  - id: en.treatment.way
    pattern: what|there_is|"the best" ..3 "way to"|"ways to"|"method to"|"thing to"|"way of"|"means to"|"way" "to"? treat|"increase"
    match:
      - What is the best way to whiten teeth?
    no_match:
      - What is the best way to sleep?

  - id: en.treatment.named
    pattern: what <problem> treatment
    match:
      - What is the acne treatment?
    no_match:
      - What is the acne like?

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
    pattern: '"is it possible to"|"can you"|"can I"|"can we"|"can one" "treat"|"cure"|"get rid"|"reverse"|"remove"'
    match:
      - Is it possible to cure vitiligo?
    no_match:
      - It is hard to cure vitiligo

  - id: en.treatment.rid
    pattern: want ..1 "get rid"|"treat"|"cure"|"remove"
    unless: [negative]
    match:
      - I want to get rid of warts
    no_match:
      - I don't want to treat it

  - id: en.treatment.help
    pattern: <problem> ..20 plea
    match:
      - I have had insomnia for a year, please help
    no_match:
      - I forgot my password, please help

  - id: en.treatment.best
    pattern: '"best"|"recommended"|"effective" treatment "for"|"to"|"of"'
    match:
      - I need the name of an effective cream for eczema
    no_match:
      - The cream was effective for a week

  - id: en.treatment.treatable
    pattern: '"is"|"are" ..4 "treatable"|"curable"'
    unless: [statement]
    match:
      - Is lupus treatable?
    no_match:
      - They say it is treatable

  - id: en.treatment.plea
    pattern: ^^ "please help"|"please help me"|"can you help"|"can you help me"|"help me please" $$
    match:
      - My back hurts. Please help
    no_match:
      - Please help me find the form

  - id: en.treatment.late
    pattern: what ..5 "treatment"|"cure"|"solution"|"remedy" $$
    unless: [taking, asked_more]
    match:
      - What is the bad breath treatment?
    no_match:
      - What are the side effects of treatment?

  - id: en.treatment.trials
    pattern: '"clinical trial"|"clinical trials"|"treatment options"|"treatments available"|"available treatments"|"new treatments" ..2 "for"|"on"|"available"'
    match:
      - Are you running clinical trials for lupus?
    no_match:
      - I left the clinical trial

  - id: en.treatment.possible_one
    pattern: '"possible"|"any" "a"|"quick"|"home"|"natural"? "quick"|"effective"? "cure"|"remedy"|"remedies" "for"'
    unless: [negative, lacking]
    match:
      - Any home remedy for colic?
    no_match:
      - There is not any remedy for colic

  - id: en.treatment.can_i_take
    pattern: '"what"|"which" ..2 "can I"|"should I"|"can we"|"can be"|"can you"|"do you" "take"|"use"|"give"|"used"|"taken"|"recommend"'
    match:
      - What else can I use for warts?
    no_match:
      - I can use it for warts

  - id: en.treatment.best_one
    pattern: ^^ "the"? "best" ..3 "to" treat
    match:
      - The best cream to remove scars?
    no_match:
      - The best doctor told me so

  - id: en.treatment.make
    pattern: '"how" "can I"|"do I"|"to" "increase"|"make my"|"get my"|"raise"|"boost"'
    unless: [weight]
    match:
      - How can I boost my iron?
    no_match:
      - How can I increase my weight?

answers:
  - id: en.treatment.answer_named
    pattern: treat|treatment|"take"|"use" ..5 ( <drug|procedure> )
    extracts: treatment
    match:
      - It is treated with antibiotics
    no_match:
      - It is treated easily
