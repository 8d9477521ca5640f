about: Which test to have, and when

slots:
  test: [test]
  problem: [disease, symptom, state, body_part]

hypotheses:
  - "{problem} is diagnosed by"
  - "{test} should be done after"

words:
  tests:
    - test | tests | analysis | analyzes | examinations | examination | checkups | testing
    - screening | exams | scan | blood work

questions:
  - id: en.testing.which
    pattern: what|there_is article? best|"required"|"blood"|"genetic"|"lab"|"other"? tests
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
    pattern: '"how" ..6 "diagnosed"|"diagnose"|"detect"|"detected"|"tested"|"test for"|"screen for"'
    match:
      - How is asthma diagnosed?
    no_match:
      - I was diagnosed with asthma

  - id: en.testing.should
    pattern: '"should I"|"can I"|"should we"|"do I need"|"where to" ..2 "tested"|"screened"|tests'
    match:
      - Should I get tested for celiac disease?
    no_match:
      - I was tested for celiac disease

  - id: en.testing.shows
    pattern: '"does"|"will"|"can"|"would" ..5 "show up"|"be detected"|"detect"|"be diagnosed"'
    unless: [statement]
    match:
      - Will codeine show up in a urine test?
    no_match:
      - It will show up in a urine test

  - id: en.testing.needed
    pattern: '"do I have to do"|"should I do"|"should I repeat"|"do I need" ..4 tests|<test>'
    match:
      - Should I repeat the analysis?
    no_match:
      - I will repeat the analysis

  - id: en.testing.detect
    pattern: '"is it possible to" "identify"|"detect"|"diagnose"|"test for"'
    match:
      - Is it possible to detect it early?
    no_match:
      - It is hard to detect

answers:
  - id: en.testing.answer_named
    pattern: advise|"do" ..4 ( <test> )
    extracts: test
    match:
      - I recommend an ECG
    no_match:
      - I recommend rest
