about: What something is good for, and whether it works

slots:
  means: [drug, food, procedure, state]
  problem: [disease, symptom]
  place: [body_part]

hypotheses:
  - "{means} is good for"
  - "{means} is used to treat {problem}"

words:
  works:
    - useful | effective | beneficial | helpful | good for | recommended for | helps in
    - conducive to | suitable for me | any good | worth it | worth taking | worth trying
    - of any use | of any benefit | successful
  asks_for_one:
    - is there | are there | what | which | how long | less effective
  relative:
    - which is | which are | what is good for | what's good for
  aids:
    - help | helps | work | works | working | benefit | benefits | improve | improves
    - strengthen | strengthens
  aid_asked:
    - help me | help us | please help | you help | your help | to help | anyone help
    - someone help | any help | for help | need help | to work | at work | the work
    - my work | work out | blood work | lab work | no benefit | to benefit | to improve
    - how | is there | are there | what | work of | and work | I work | is there help
    - you can help | you could help | anyone can help | love help | like help | appreciate
  asking_you:
    - do you

questions:
  - id: en.benefit.what
    pattern: what best? "benefit"|"benefits"|"uses"|"usefulness"|"use of"|"function"|"advantage"|"purpose"|"role of"
    match:
      - What are the benefits of ginger?
    no_match:
      - I tried ginger with no benefit

  - id: en.benefit.works
    pattern: ^^ opener? opener? whether ..16 works|"help"|"helps"|"really work"|"actually work"|"work for"|"do anything for"|"do any good"
    unless: [statement, asks_for_one, aid_asked]
    match:
      - Is honey good for a cough?
      - Does a humidifier help?
    no_match:
      - The shampoo is useful for dandruff
      - Is there an effective cream?

  - id: en.benefit.pros
    pattern: '"pros and cons"|"advantages of"|"advantages and disadvantages"'
    match:
      - What are the pros and cons of braces?
    no_match:
      - Braces have advantages

  - id: en.benefit.helps
    pattern: '"does"|"do"|"can"|"will"|"would"|"could" ..2 <means> ..8 aids'
    unless: [statement, aid_asked]
    match:
      - Does ginger help with nausea?
    no_match:
      - Ginger does help with nausea

  - id: en.benefit.used_for
    pattern: what ..5 "used for"|"prescribed for"|"good for"|"indicated for"|"used to treat"
    unless: [relative]
    match:
      - What is metformin used for?
    no_match:
      - It is used for diabetes

  - id: en.benefit.indication
    pattern: what|want|enquire ..4 "indication"|"indications"|"purpose of"
    match:
      - What are the indications of this powder?
    no_match:
      - There is no indication for it

  - id: en.benefit.opinion
    pattern: '"what do you think" "of"|"about" ..2 <drug|procedure|food>'
    match:
      - What do you think of melatonin?
    no_match:
      - What do you think of me?

  - id: en.benefit.it_helps
    pattern: inverted ..2 works|"help"|"helps"|"work"
    unless: [aid_asked, asking_you]
    match:
      - I bought a brace, will it help?
    no_match:
      - How does it work?

  - id: en.benefit.how_well
    pattern: '"how effective"|"how well does"|"how well do"|"how successful"|"effectiveness of"|"efficacy of"'
    match:
      - How effective is the flu shot?
    no_match:
      - It was effective

  - id: en.benefit.heading
    pattern: ^^ "the"? "health"? "benefits of"|"uses of"|"uses for"|"indications"
    match:
      - Health benefits of turmeric
    no_match:
      - I doubt the benefits of turmeric

  - id: en.benefit.does
    pattern: '"what does"|"what do" <drug|food> ..1 "do"|"treat" "for"? $$'
    match:
      - What does metformin do?
    no_match:
      - What does metformin do to the liver?

  - id: en.benefit.wondered
    pattern: wonder ..6 works|"help"|"helps"|"works"
    unless: [aid_asked]
    match:
      - I wonder if yoga would help
    no_match:
      - I wonder if you help students

  - id: en.benefit.why_given
    pattern: '"why" ..4 "prescribe"|"prescribed"'
    unless: [personal]
    match:
      - Why is gabapentin prescribed?
    no_match:
      - Why did my doctor stop what he prescribed?

  - id: en.benefit.inside
    pattern: auxiliary <means>|subject_start ..6 "useful"|"beneficial"|"helps"|"benefit"|"good for"
    unless: [statement, asks_for_one, aid_asked, negative]
    match:
      - I am stiff and wonder, is swimming good for the back?
    no_match:
      - The best is the one that is useful

  - id: en.benefit.benefits
    pattern: '"does"|"will"|"do you"|"do"|"are" ..2 "benefit"'
    unless: [statement, negative]
    match:
      - I have a bad knee, will physiotherapy benefit it?
    no_match:
      - It will benefit me

  - id: en.benefit.treats
    pattern: ^^ opener? "is"|"are"|"do"|"can" ..4 "used for"|"used to treat"|"prescribed for"|"indicated for"
    unless: [statement, asks_for_one]
    match:
      - Is gabapentin used for anxiety?
    no_match:
      - Gabapentin is used for anxiety

answers:
  - id: en.benefit.answer_for
    pattern: works|"used"|"helps" ..3 ( <problem> )
    extracts: use
    match:
      - Ginger helps with nausea
    no_match:
      - Ginger is a root
