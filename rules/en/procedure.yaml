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
    - do you advise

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

answers:
  - id: en.procedure.answer_advised
    pattern: advise|"needs" ..3 ( <procedure> )
    extracts: procedure
    match:
      - You may need surgery
    no_match:
      - You may need rest
