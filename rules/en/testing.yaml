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
    - screening | exams | scan | blood work | analyses | investigations | x-ray | x-rays
    - rays | checks
  reveals:
    - show | shows | reveal | reveals | detect | detects | pick up | rule out | confirm
    - diagnose
  asks_meaning:
    - what

questions:
  - id: en.testing.which
    pattern: what|there_is article? best|"required"|"blood"|"genetic"|"lab"|"certain"|"medical"|"needed"|"some"? "medical"|"blood"? tests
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
    pattern: '"how"|"way to" ..6 "diagnosed"|"diagnose"|"detect"|"detected"|"tested"|"test for"|"screen for"|"check for"|"check if"|"is the diagnosis of"'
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
    pattern: '"do I have to do"|"should I do"|"should I repeat"|"do I need"|"do you need"|"should I have"|"should I get"|"is it necessary to"|"do I repeat" ..4 tests|<test>'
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

  - id: en.testing.reveals
    pattern: '"does"|"do"|"can"|"will"|"would"|"could"|"is"|"are" ..6 tests|<test> ..6 reveals'
    unless: [statement, asks_meaning]
    match:
      - Will an ultrasound show a hernia?
    no_match:
      - An ultrasound will show a hernia

  - id: en.testing.find_out
    pattern: there_is ..1 "way to" "find out"|"know"|"tell"|"check"|"test"
    match:
      - Is there a way to tell if it is broken?
    no_match:
      - There is no way to tell

  - id: en.testing.prepare
    pattern: '"do I need to"|"do I have to"|"should I" "fast"|"prepare" "before"|"for" ..3 tests|<test>'
    match:
      - Should I fast before a blood test?
    no_match:
      - Should I fast on Monday?

  - id: en.testing.heading
    pattern: ^ ..3 "testing for"|"test for"|"tests for"|"screening for"|"genetic testing"|"diagnosing" ..4 $$
    unless: [personal]
    match:
      - Genetic testing for ataxia
    no_match:
      - My test for flu was clear

  - id: en.testing.request
    pattern: want|"where can I"|"where to"|"how can I"|"how do I" ..3 "tested"|"screened"|"genetic testing"|"a genetic test"
    unless: [recounted, negative]
    match:
      - I would like to be tested for lupus
    no_match:
      - I was tested for lupus

  - id: en.testing.appears
    pattern: auxiliary|possible ..10 "appear"|"appears"|"show"|"shows" "in"|"on" ..3 tests|<test>
    unless: [statement, negative, asks_meaning]
    match:
      - Does anemia appear in a routine blood test?
    no_match:
      - It does not appear in the test

answers:
  - id: en.testing.answer_named
    pattern: advise|"do" ..4 ( <test> )
    extracts: test
    match:
      - I recommend an ECG
    no_match:
      - I recommend rest
