about: How two things differ, or which is better

slots:
  subject: [drug, procedure, disease, test, food, state]
  complaint: [symptom]
  place: [body_part]

hypotheses:
  - "الفرق بين {subject} وغيره هو"
  - "{subject} أفضل من"

words:
  difference:
    - الفرق | فرق | الاختلاف | أفرق | التفريق | أميز | التمييز
  which_better:
    - أيهما | أيهم | أيها أفضل | مالفرق | ماالفرق | ايه الفرق | اي الفرق
    - ايه الأفضل | ايه الأحسن | مين أفضل | أنهي أفضل | أنهي أحسن | ما الأفضل
    - ما هو الأفضل | ماهو الأفضل | أفضل ولا | أحسن ولا | الأفضل أم
  alternative:
    - بديل | البديل | بدائل | البدائل | بديلا | البديلة | بدلا عنه
    - بدلا منه | مشابه | مشابهة | نفس المفعول | نفس مفعول | يغني عن
    - تغني عن | بدل
  better:
    - أفضل | يختلف | تختلف
  compared:
    - بالمقارنة مع | مقارنة مع | أفضل من | أحسن من | أفضل أم | أحسن أم
  this_one:
    - هذا الفرق

questions:
  - id: ar.comparison.difference
    pattern: what|whether|how ..2 difference
    unless: [this_one]
    match:
      - ما الفرق بين الليزر والليزك
    no_match:
      - لم ألاحظ أي فرق
      - هل هذا الفرق طبيعي

  - id: ar.comparison.which
    pattern: which_better
    match:
      - أيهما أفضل اللولب أم الحبوب
    no_match:
      - اللولب أفضل لي

  - id: ar.comparison.alternative
    pattern: what|whether|want|may ..4 alternative
    match:
      - هل يوجد بديل للأنسولين
    no_match:
      - وصف لي الطبيب دواء بديلا

  - id: ar.comparison.than
    pattern: what|whether ..10 compared
    match:
      - هل الليزر أفضل من الجراحة
    no_match:
      - أصبحت أفضل من قبل

  - id: ar.comparison.title
    pattern: ^ difference
    match:
      - الفرق بين الزكام والإنفلونزا
    no_match:
      - لم ألاحظ الفرق

answers:
  - id: ar.comparison.answer_better
    pattern: ( <subject> ) ..2 better
    extracts: preferred
    match:
      - اللولب أفضل في حالتك
    no_match:
      - استشيري الطبيبة
