about: The signs of a condition

slots:
  problem: [disease, state]
  place: [body_part]
  sign: [symptom]

hypotheses:
  - "من أعراض {problem}"
  - "يظهر {problem} على شكل"

words:
  signs:
    - أعراض | الأعراض | أعراضه | أعراضها | علامات | العلامات | علاماته
    - عوارض | مؤشرات | اعراضو
  what_signs:
    - ماأعراض | ماالأعراض | مالأعراض | ماعلامات | ماأعراضه | ايه أعراض
    - أعراضه ايه | أعراضها ايه | ماعلاماته | ماأعراضها | ماهيأعراض
    - تزويدي بأعراض | إفادتي بأعراض | إفادتي عن أعراض
  side:
    - جانبية | الجانبية | الانسحابية | انسحابية
  recognise:
    - أعرف | نعرف | أتأكد | معرفة | أكتشف | التأكد | أعرفه | يعرف | تعرف
    - يعرفوا | أميز | أتعرف | نتأكد
    - يعرفون | نكتشف | نميز
  that_i:
    - أني | أنني | أنه | أنها | أن | إذا | بأني | بأنني | وجود | ما إذا
    - مما إذا | بأن | من وجود | من عدم | من أن | من أني | من أنني
    - من الإصابة
  among_signs:
    - من أعراض | من علامات | من أعراضه | من أعراضها | إحدى علامات
    - أحد أعراض | أحد علامات | من دلائل | من مؤشرات | من عوارض
    - جزء من المرض
    - من ضمن أعراض
  illness:
    - مرض
  easing:
    - تخفف | يخفف | التخفيف | الحد | يقلل | تقلل | التقليل
  these:
    - لهذه الأعراض | هذه الأعراض
  denied:
    - من أية أعراض | بدون أية أعراض | دون أية أعراض | توجد أية أعراض

questions:
  - id: ar.symptoms.what
    pattern: what|what_spoken best? signs
    unless: [side, any_at_all]
    match:
      - ما هي أعراض فقر الدم
      - ما أعراض الزائدة
      - ما هي أعراضه المبكرة
      - ما هي الأعراض التي تظهر أولا
      - ما علامات الجفاف
      - ما هي علامات البلوغ
      - أريد معرفة أعراض النقرس
    no_match:
      - ما هي الأعراض الجانبية للدواء

  - id: ar.symptoms.joined
    pattern: what_signs
    unless: [side, denied]
    match:
      - ماأعراض نقص الحديد
      - ماأعراض الحصبة
    no_match:
      - عندي أعراض نقص الحديد
      - لا أشكو من أية أعراض

  - id: ar.symptoms.recognise
    pattern: how|when ..4 recognise that_i
    match:
      - كيف أعرف أني مصاب بالسكري
      - كيف أعرف أني مصاب بالديدان
      - كيف أتأكد من وجود كسر
    no_match:
      - كيف أعرف وزني المثالي

  - id: ar.symptoms.one_of
    pattern: whether ..12 among_signs
    unless: [side, easing]
    match:
      - هل الغثيان من أعراض الحمل
      - هل العطش من أعراض السكري
      - هل الغثيان من علامات الحمل
    no_match:
      - أعاني من أعراض الحمل
      - هل النعناع يخفف من أعراض القولون

  - id: ar.symptoms.title
    pattern: ^ greeting? signs illness|<disease|state>
    match:
      - أعراض التهاب اللوزتين
    no_match:
      - زالت أعراض التهاب اللوزتين

  - id: ar.symptoms.any
    pattern: whether there_is|<problem> signs
    unless: [side, these, among_signs]
    match:
      - هل هناك أعراض لنقص الحديد
      - هل للسكري أعراض
    no_match:
      - هناك أعراض كثيرة

  - id: ar.symptoms.how
    pattern: how recognise signs
    match:
      - كيف أعرف أعراض الجلطة
    no_match:
      - أعرف أعراض الجلطة

answers:
  - id: ar.symptoms.answer_listed
    pattern: signs ..6 ( <symptom> )
    extracts: symptom
    match:
      - من أعراضه الحمى والتعب
    no_match:
      - الأعراض تختلف بين الناس
