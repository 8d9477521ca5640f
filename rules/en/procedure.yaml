about: Whether an operation is needed, and how it is done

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
    - do you advise | will I need | does he need | does she need | should I get
    - is there a | is there any | is there | do I have to have | would I need
    - is it better to | candidate for | is it better for me to | should I do
    - do you recommend

questions:
  - id: en.procedure.needed
    pattern: needed ..4 <procedure>
    match:
      - Do I need surgery for a hernia?
    no_match:
      - Do I need rest?

  - id: en.procedure.how
    pattern: '"how is" article? <procedure>'
    match:
      - How is a root canal done?
    no_match:
      - I had a root canal

  - id: en.procedure.cost
    pattern: what|"how much" ..3 "cost"|"costs"|"price"
    match:
      - How much do braces cost?
    no_match:
      - The cost was high

  - id: en.procedure.necessary
    pattern: ^^ "is" article? <procedure> ..3 "necessary"|"needed"|"required"|"painful"|"an option"|"possible"
    match:
      - Is surgery necessary for a hernia?
    no_match:
      - Surgery is necessary for a hernia

answers:
  - id: en.procedure.answer_advised
    pattern: advise|"needs" ..3 ( <procedure> )
    extracts: procedure
    match:
      - You may need surgery
    no_match:
      - You may need rest
