about: Whether something is normal

slots:
  subject: [symptom, state, disease, test]
  place: [body_part]
  after: [drug, procedure]

hypotheses:
  - "{subject} أمر طبيعي"
  - "{subject} غير طبيعي ويحتاج إلى متابعة"

words:
  normal:
    - طبيعي | طبيعية | طبيعيا | عادي | عادية | من الطبيعي | منتظمة | شائع
    - شائعة
  other_sense:
    - علاج | العلاج | حل | ولادة | الولادة | ألد | بشكل | طريقة | بصورة
    - وصفة | أعشاب | حمل | بطريقة
  worry:
    - داعي للقلق | يدعو للقلق | يستدعي القلق | مقلق | أقلق | داع للقلق
    - يوجد قلق | ما يرام | يجب الخوف | داعي للخوف | يدعو للخوف
  matter:
    - أمر | شيء | هذا | غير

questions:
  - id: ar.normality.normal
    pattern: whether ..6 normal
    unless: [other_sense]
    match:
      - هل نزول الدم بعد الخلع طبيعي
    no_match:
      - هل يوجد علاج طبيعي للأرق

  - id: ar.normality.worry
    pattern: whether ..4 worry
    match:
      - هل هناك داعي للقلق
    no_match:
      - قال الطبيب لا داعي للقلق

answers:
  - id: ar.normality.answer_verdict
    pattern: ( matter normal )
    extracts: verdict
    match:
      - هذا أمر طبيعي بعد الولادة
    no_match:
      - الولادة قريبة

  - id: ar.normality.answer_calm
    pattern: negative worry
    match:
      - لا داعي للقلق
    no_match:
      - راجع الطبيب
