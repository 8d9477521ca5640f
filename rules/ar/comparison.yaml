about: How two things differ, which is better, or what can replace one

slots:
  subject: [drug, procedure, disease, test, food, state]
  complaint: [symptom]
  place: [body_part]

hypotheses:
  - "الفرق بين {subject} وغيره هو"
  - "{subject} أفضل من"

words:
  difference:
    - الفرق | فرق | الاختلاف | أفرق | التفريق | أميز | التمييز | فروق
    - الفروق
  which_better:
    - أيهما | أيهم | أيها أفضل | مالفرق | ماالفرق | ايه الفرق | اي الفرق
    - ايه الأفضل | ايه الأحسن | مين أفضل | أنهي أفضل | أنهي أحسن
    - ما الأفضل | ما هو الأفضل | ماهو الأفضل | أفضل ولا | أحسن ولا
    - الأفضل أم | التقنية الأفضل
    - أيهما أنسب | اي فيهم أفضل | أي منهما | أي النوعين
    - أي الطريقتين
  alternative:
    - بديل | البديل | بدائل | البدائل | بديلا | البديلة | بدلا عنه
    - بدلا منه | مشابه | مشابهة | نفس المفعول | نفس مفعول | يغني عن
    - تغني عن | بدل | بدايل | البدايل | يعوض عن | عوضا عن
  better:
    - أفضل | يختلف | تختلف
  compared:
    - بالمقارنة مع | مقارنة مع | أفضل من | أحسن من | أفضل أم | أحسن أم
    - يتفوق على | أقوى من | أكثر ضمانا من | أضمن من | أكثر فاعلية من
    - أو أفضل | يعادل | أسرع من
    - أرخص من | أغلى من | أخطر من | أأمن من | يغني عن
    - تغني عن
  this_one:
    - هذا الفرق
  is_better:
    - أفضل | الأفضل | أحسن | الأحسن | الأنسب | أقوى
  best_doctor:
    - أفضل دكتور | أفضل دكتورة | أفضل طبيب | أفضل مستشفى | أفضل مركز

questions:
  - id: ar.comparison.difference
    pattern: what|whether|how ..2 difference
    unless: [this_one]
    match:
      - ما الفرق بين الليزر والليزك
      - ما الفرق بين الزكام والإنفلونزا
      - ما هو الفرق بينهما
      - هل هناك فرق بين النوعين
      - هل يوجد فرق في المفعول
      - كيف أفرق بين الحساسية والبرد
    no_match:
      - لم ألاحظ أي فرق
      - هل هذا الفرق طبيعي

  - id: ar.comparison.which
    pattern: which_better
    unless: [best_doctor]
    match:
      - أيهما أفضل اللولب أم الحبوب
      - أيهما أفضل للأطفال
      - ماالفرق بين النوعين
      - مالفرق بينهما
    no_match:
      - اللولب أفضل لي
      - مين أفضل دكتور عيون

  - id: ar.comparison.alternative
    pattern: what|what_spoken|whether|want|may ..3 alternative
    match:
      - هل يوجد بديل للأنسولين
      - الدوا ناقص ايه البديل
      - ما البديل إذا لم أجده
      - هل يوجد بديل أرخص
      - هل هناك بدائل لهذا الدواء
      - أريد بديلا عنه
    no_match:
      - وصف لي الطبيب دواء بديلا

  - id: ar.comparison.than
    pattern: whether ..10 compared
    match:
      - هل الليزر أفضل من الجراحة
      - هل الشراب أفضل من الأقراص
    no_match:
      - أصبحت أفضل من قبل

  - id: ar.comparison.title
    pattern: ^ greeting? difference
    match:
      - الفرق بين الزكام والإنفلونزا
    no_match:
      - لم ألاحظ الفرق

  - id: ar.comparison.of_two
    pattern: is_better <subject> or_else
    match:
      - للبواسير الأحسن ليزر ولا جراحة
    no_match:
      - الأحسن ليزر في رأيي

answers:
  - id: ar.comparison.answer_better
    pattern: ( <subject> ) ..2 better
    extracts: preferred
    match:
      - اللولب أفضل في حالتك
    no_match:
      - استشيري الطبيبة
