about: What something is

slots:
  subject: [disease, test, procedure, drug, symptom, body_part]

hypotheses:
  - "{subject} is a condition in which"
  - "{subject} means"

words:
  meaning:
    - what is the meaning | what is meant | what is the definition | what the meaning
    - what do you mean | what does that term mean | what is the significance
    - meaning of the term | what is it called | what is called | what is intended
    - what it is intended | what is the concept | mechanism of action | meaning of the word
  learn:
    - information | info | informations | literature | details | facts | material
    - materials | brochure | brochures | overview | resources | further knowledge | articles
    - pamphlet | pamphlets | fact sheet | publications
  know_more:
    - know more | learn more | learn about | know about | find out about | find out more
    - understand more | tell me about | tell me more | know everything | know all about
    - know anything about | know something about | read more about | educate me
    - should I know about | know nothing about
  wish:
    - need | want | like | send | provide | give | offer | find | get | request | requesting
    - looking | seeking | searching | have any | appreciate | any | further | more
    - additional | where | little | unable to
  what_is:
    - what is | what are | what's | whats | what exactly is | what exactly are
    - what is are
  illness:
    - syndrome | disease | disorder | deficiency
  qualified:
    - treatment | cause | causes | best | cure | symptoms | reason | for | of
    - the treatment | my | this | difference | risk | risks | treated | caused | used
    - dose | side | like
  topical:
    - how | treatment | treatments | prevent | dose | dosage | cause | causes | side effects
    - on how | about how | whether | the treatment | the treatments | the dose | the dosage
    - the side | the cause | the causes | the ingredients | treating | preventing
    - your site | your website
  definite:
    - the | it | that | these | those | your | his | her | our | its | wrong | happening
    - going | causing | good | normal | better | safe | recommended | next | available
    - needed | necessary | required | some | they | in | to | there | solution | safer
    - worse | considered | other | appropriate
  measured:
    - if my | when my | result | results | level | levels | test | count | of my | does my
    - do my
  pointed:
    - it mean | this mean | that mean | of this | of that | of these

questions:
  - id: en.definition.term
    pattern: what_is "a"|"an"|"the"? "disease"? <disease|procedure|drug|test|symptom> ..2 $$
    unless: [qualified]
    match:
      - What is vitiligo?
    no_match:
      - What is vitiligo treated with?

  - id: en.definition.meaning
    pattern: meaning
    unless: [measured, pointed]
    match:
      - What is meant by a tilted uterus?
    no_match:
      - I have a tilted uterus

  - id: en.definition.about
    pattern: wish ..3 learn "you have"|"you may have"|"you can"|"available"? "about"|"on"|"regarding"|"concerning"
    unless: [topical, recounted]
    match:
      - I want information about lupus
      - Please send me a brochure on lupus
    no_match:
      - Thank you for the information on gout
      - Thanks for the information

  - id: en.definition.kinds
    pattern: '"what are" "the"? "different"|"main"? "types"|"kinds"|"stages"|"forms" "of" ..2 <disease>|illness'
    match:
      - What are the types of epilepsy?
    no_match:
      - I tried many types of pills
      - What kinds of fruit are good for gout?

  - id: en.definition.named
    pattern: what_is ..4 illness $$
    unless: [qualified]
    match:
      - What is Zorb-Blax syndrome?
    no_match:
      - What is the cure for this syndrome?

  - id: en.definition.know_more
    pattern: know_more
    unless: [topical, negative]
    match:
      - I would like to learn more about gout
    no_match:
      - I don't know about that

  - id: en.definition.define
    pattern: ^^ "please"? "define"|"definition of"
    match:
      - Please define ataxia
    no_match:
      - It is hard to define

  - id: en.definition.means
    pattern: '"what does"|"what do" ..6 "mean"|"stand for"'
    unless: [measured, pointed]
    match:
      - What does idiopathic mean?
    no_match:
      - What does it cost?
      - My tongue is white, what does it mean?

  - id: en.definition.works
    pattern: '"how does"|"how do" ..2 <drug|procedure> ..2 "work"|"act"'
    match:
      - How does metformin work?
    no_match:
      - How do I get to work?

  - id: en.definition.kind_of
    pattern: ^^ "is" article? <disease> "considered"? "a"|"an"|"chronic" ..3 illness|"illness"|"cancer"|"condition"|"infection"|"virus"|"form of"|"type of"|"kind of"
    match:
      - Is gout an autoimmune disease?
    no_match:
      - Is gout painful?

  - id: en.definition.heading
    pattern: ^ ..2 <disease|drug|procedure> "information"|"info" $$
    unless: [personal]
    match:
      - Lupus information
    no_match:
      - Billing information
      - My information is wrong

  - id: en.definition.anything
    pattern: '"what can you tell me"|"what can you tell us"|"can you tell me anything"|"please explain what"|"what do you know about"|"have you heard of"'
    unless: [topical]
    match:
      - What can you tell me about gout?
    no_match:
      - Can you explain the dose?
      - I can tell you about gout

  - id: en.definition.where
    pattern: '"where is"|"where are" "the"? <body_part>'
    match:
      - Where is the spleen?
    no_match:
      - Where is the clinic?

  - id: en.definition.term_and
    pattern: what_is "a"|"an"? ..1 <disease|procedure|drug|test> "and" "how"|"what"|"is"|"can"|"why"|"does"
    unless: [qualified]
    match:
      - What is gout and how do you get it?
    no_match:
      - What is the cure and how long is it?

  - id: en.definition.unknown
    pattern: ^^ what_is ..3 $$
    unless: [qualified, definite, topical]
    match:
      - What is a zorbogram?
    no_match:
      - What is the answer?

  - id: en.definition.located
    pattern: '"where is"|"where are"|"where exactly is" ..4 "located"|"situated"'
    match:
      - Where is the pineal gland located?
    no_match:
      - I know where it is located

  - id: en.definition.research
    pattern: what|there_is|"has there been" ..2 "research"|"studies" ..4 "on"|"about"|"into"|"done"
    match:
      - Are there any studies on ataxia?
    no_match:
      - I do research on ataxia

  - id: en.definition.embedded
    pattern: enquire|"understand"|"know" "what" "a"|"an"? ..1 <disease|procedure|drug|test> ..1 "is"|"are"|"means"
    unless: [qualified]
    match:
      - Tell me what sciatica is
    no_match:
      - I know what my asthma is like

  - id: en.definition.explain
    pattern: '"explain"|"describe" "a"|"an"? ..1 <disease|procedure>|illness'
    unless: [qualified, personal]
    match:
      - Could you explain Zorb disease?
    no_match:
      - Let me explain my disease

  - id: en.definition.role
    pattern: '"what does"|"what do"|"what exactly does" "the"|"your" <body_part> "do"'
    match:
      - What does the spleen do?
    no_match:
      - What does the doctor do?

  - id: en.definition.subject_line
    pattern: ^^ "general"|"more"? "information"|"info"|"facts" "about"|"on"|"regarding" ..2 <disease|drug|procedure>|illness
    unless: [topical]
    match:
      - Information on lupus
    no_match:
      - Information on parking

answers:
  - id: en.definition.answer_is
    pattern: <subject> "is a"|"is an"|"means"|"refers to"
    match:
      - Vitiligo is a loss of pigment
    no_match:
      - Vitiligo spreads slowly
