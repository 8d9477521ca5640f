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
    - analyses | findings | scan | labs | blood work | bloodwork | ratios | figures | score
  fine:
    - normal | good | natural | high | low | correct | accurate | sound | fine | too high
    - too low | ok | okay | reliable | proper | true | conclusive | bad | definitive | final
    - certain | reassuring | abnormal | elevated | valid | positive or | enough | sufficient
    - peremptory | intact | healthy

questions:
  - id: en.test_results.fine
    pattern: '"is"|"are" article|"this"|"these"? ..1 result|<test> ..8 fine'
    unless: [statement]
    match:
      - Is this result normal?
    no_match:
      - The result is normal

  - id: en.test_results.interpret
    pattern: '"explain"|"interpret"|"interpretation"|"explanation"|"meaning"|"opinion"|"do you think"|"understand"|"please read"|"you read"|"clarify"|"evaluate" ..3 result|<test>'
    unless: [recounted]
    match:
      - Please explain these results
    no_match:
      - I am waiting for the results

  - id: en.test_results.level
    pattern: what|"how much is the" "normal"|"natural"|"healthy" ..2 "range"|"ranges"|"level"|"levels"|"rate"|"ratio"|"value"|"values" ..6 <test>|"blood"|"hormone"
    match:
      - What is the normal range of TSH?
    no_match:
      - TSH is in the normal range
      - What is the normal rate of hair loss?

  - id: en.test_results.mean
    pattern: '"what does"|"what do" ..4 result|<test> ..4 "mean"|"indicate"|"show"'
    match:
      - What does a high TSH mean?
    no_match:
      - What does gout mean?

  - id: en.test_results.fine_result
    pattern: '"is this"|"is that"|"is it"|"are these" "a"|"the"? fine result'
    match:
      - My TSH is 3, is that a good result?
    no_match:
      - That is a good result

  - id: en.test_results.accurate
    pattern: '"how accurate"|"how reliable"|"false positive or"|"be a false positive"|"be a false negative"'
    match:
      - How accurate is a home pregnancy test?
    no_match:
      - The test is accurate

  - id: en.test_results.mean_if
    pattern: '"what does it mean" "if"|"when" ..4 result|<test>'
    match:
      - What does it mean if my iron level is low?
    no_match:
      - What does it mean if I yawn?

  - id: en.test_results.this_result
    pattern: '"is this"|"are these" "the"|"a"? "result"|"results"'
    match:
      - Is this result worth repeating?
    no_match:
      - This result is old

answers:
  - id: en.test_results.answer_verdict
    pattern: result|<test> ..3 ( fine )
    extracts: verdict
    match:
      - Your results are normal
    no_match:
      - Repeat the test
