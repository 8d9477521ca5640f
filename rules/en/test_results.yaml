about: What a test's result means

slots:
  test: [test]
  problem: [disease, state, body_part, symptom]

hypotheses:
  - "The {test} result shows"
  - "The normal range of {test} is"

words:
  result:
    - result | results | analysis | analyzes | report | ratio | reading | readings
    - percentage | test | tests | level | levels | numbers | values | examination | count
  fine:
    - normal | good | natural | high | low | correct | accurate | sound | fine | too high
    - too low | ok | okay | reliable | proper | true | conclusive | bad

questions:
  - id: en.test_results.fine
    pattern: '"is"|"are" article result|<test> ..6 fine'
    unless: [statement]
    match:
      - Is this result normal?
    no_match:
      - The result is normal

  - id: en.test_results.interpret
    pattern: '"explain"|"interpret"|"interpretation"|"meaning"|"opinion"|"think" ..3 result'
    match:
      - Please explain these results
    no_match:
      - I am waiting for the results

  - id: en.test_results.level
    pattern: what "normal"|"natural" "range"|"level"|"rate"|"ratio"|"value"|"size"
    match:
      - What is the normal range of TSH?
    no_match:
      - TSH is in the normal range

  - id: en.test_results.mean
    pattern: '"what does"|"what do" ..4 result|<test> ..4 "mean"|"indicate"|"show"'
    match:
      - What does a high TSH mean?
    no_match:
      - What does gout mean?

answers:
  - id: en.test_results.answer_verdict
    pattern: result|<test> ..3 ( fine )
    extracts: verdict
    match:
      - Your results are normal
    no_match:
      - Repeat the test
