about: Whether an operation is needed, how it is done, and what it costs

slots:
  procedure: [procedure]
  problem: [disease, symptom]
  place: [body_part]
  situation: [state]

hypotheses:
  - "{problem} needs {procedure}"
  - "{procedure} is done by"

words:
  needed:
    - do I need | does it need | is it necessary | should I have | does it require
    - do you advise | will I need | does he need | does she need | should I get | is there a
    - is there any | is there | do I have to have | would I need | is it better to
    - candidate for | is it better for me to | should I do | do you recommend | do you need
    - does this need | does this require | do you require | will it need | will it require
    - will he need | will she need | should he have | should she have | do I really need
    - should I go for | would you recommend | can I avoid | is it better | whether it needs
    - whether I need | know if I need | is it worth | do we need | is it possible to do
    - can I have | can I get | must I have | can it be done | is it possible to have
    - do I have to perform | do I have to do | will I have to have
  spared:
    - without | cure | treatment | alternative | after | possibility | way | damage | harm
    - risk | problem | non | other than | effect | difference | generic | substitute
    - medicine | medication | drug | cream | test | link | relationship | connection
  price:
    - cost | costs | price

questions:
  - id: en.procedure.needed
    pattern: needed ..5 <procedure>|operation
    unless: [spared]
    match:
      - Do I need surgery for a hernia?
    no_match:
      - Do I need rest?
      - Is there a cure without surgery?

  - id: en.procedure.how
    pattern: '"how is" article? <procedure>'
    match:
      - How is a root canal done?
    no_match:
      - I had a root canal

  - id: en.procedure.cost
    pattern: what|"how much" ..3 price ..5 <procedure>|operation|"process"
    match:
      - What is the cost of a root canal?
    no_match:
      - The cost was high
      - What is the price of insulin?

  - id: en.procedure.necessary
    pattern: ^^ opener? "is"|"will" ..3 <procedure>|operation|"process" ..8 "necessary"|"needed"|"required"|"painful"|"an option"|"possible"|"the only"|"difficult"|"easy"
    match:
      - Is surgery necessary for a hernia?
    no_match:
      - Surgery is necessary for a hernia

  - id: en.procedure.requires
    pattern: '"does"|"do"|"will"|"would"|"are"|"is" ..8 "require"|"requires"|"need"|"needs"|"better"|"necessary" ..3 operation'
    unless: [statement]
    match:
      - Does a torn meniscus require an operation?
    no_match:
      - It does not require an operation

  - id: en.procedure.done
    pattern: '"how is"|"how are"|"how will"|"how do they"|"how do doctors" ..5 "done"|"performed"|"perform"|"carried out"|"inserted"'
    match:
      - How is a zorbectomy performed?
    no_match:
      - It was performed on Monday

  - id: en.procedure.involves
    pattern: '"what happens during"|"what is involved in"|"how to prepare for"|"how do I prepare for"|"how should I prepare for"'
    match:
      - What happens during a biopsy?
    no_match:
      - It happens during the night

  - id: en.procedure.like
    pattern: '"does"|"what does"|"will" article? ..3 <procedure>|operation|<test> "hurt"|"involve"|"entail"'
    match:
      - Does a biopsy hurt?
    no_match:
      - The biopsy hurt

  - id: en.procedure.costs
    pattern: '"how much" ..2 <procedure>|operation|"process" ..2 price'
    match:
      - How much does the surgery cost?
    no_match:
      - How much does insulin cost?

answers:
  - id: en.procedure.answer_advised
    pattern: advise|"needs" ..3 ( <procedure> )
    extracts: procedure
    match:
      - You may need surgery
    no_match:
      - You may need rest
