about: Which test to have, and when

slots:
  test: [test]
  problem: [disease, symptom, state, body_part]

hypotheses:
  - "{problem} is diagnosed by"
  - "{test} should be done after"

words:
  tests:
    - test | tests | analysis | analyzes | examinations | examination | checkups

questions:
  - id: en.testing.which
    pattern: what|there_is article? best|"required"? tests
    match:
      - What tests are needed before marriage?
    no_match:
      - I did the tests before marriage

  - id: en.testing.when
    pattern: '"when" "should I"|"can I"|"do I"|"to" ..3 tests|<test>'
    match:
      - When should I do a pregnancy test?
    no_match:
      - When I did the test it was negative

  - id: en.testing.how
    pattern: '"how" ..4 "diagnosed"|"diagnose"|"detect"|"detected"'
    match:
      - How is asthma diagnosed?
    no_match:
      - I was diagnosed with asthma

answers:
  - id: en.testing.answer_named
    pattern: advise|"do" ..4 ( <test> )
    extracts: test
    match:
      - I recommend an ECG
    no_match:
      - I recommend rest
