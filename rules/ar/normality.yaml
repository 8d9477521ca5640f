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
    - شائعة | الطبيعي أن | بخير | مناسب لعمري | مناسب لطولي | مثالي
    - طبيعيان | متأخر حركيا
  other_sense:
    - علاج | العلاج | حل | ولادة | الولادة | ألد | بشكل | طريقة | بصورة
    - وصفة | أعشاب | حمل | بطريقة | برضع | رضاعة | بترضع | بيرضع | ترضع
    - يرضع | ولدت | لوضعه | لوضعها | لحجمه | يرجع | ترجع | يعود | تعود
    - مواد | أدوية | دواء | حياة | حياتي | غير منتظمة | بسبب
  worry:
    - داعي للقلق | يدعو للقلق | يستدعي القلق | مقلق | أقلق | داع للقلق
    - يوجد قلق | ما يرام | يجب الخوف | داعي للخوف | يدعو للخوف | مقلقة
    - يقلق | يخوف | أخاف | مخيف | هناك مشكلة | في مشكلة | توجد مشكلة
    - يوجد مشكلة | هذه مشكلة | فيه مشكلة | هناك خوف | من خوف | من مشكلة
    - ف مشكلة | يدعو إلى القلق | مدعاة للقلق
  matter:
    - أمر | شيء | هذا | غير
  either:
    - ولا طبيعي | ولا عادي | ولا ده طبيعي | ولا دا طبيعي | ولا ده عادي
    - طبيعي أم | طبيعية أم | أم طبيعي | أم أنه طبيعي | أم هو طبيعي
    - أم هذا طبيعي | طبيعي أو لا | أقلق ولا | حاجة تقلق | ده يقلق | دا يقلق
    - كده طبيعي | كدا طبيعي | ده طبيعي | دا طبيعي | دي طبيعية | طبيعي ولا لا
    - طبيعي ولا ايه | طبيعي ولا في | طبيعية ولا لا | عادي ولا ايه
    - عادي ولا لا | عادي ولا في
  told:
    - قال | قالي | قالت | قالتلي | قالولي | قالوا | إن
  usual:
    - الطبيعي | الطبيعية | المثالي | المثالية | المقبول
  be:
    - أن يكون | أن تكون | أن يصبح | يكون

questions:
  - id: ar.normality.normal
    pattern: whether ..9 normal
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

  - id: ar.normality.either
    pattern: either
    unless: [other_sense, told]
    match:
      - الوجع ده طبيعي ولا لأ
    no_match:
      - برضع طبيعي ولا باخد أدوية

  - id: ar.normality.usual
    pattern: what_really|how_much ..3 usual
    unless: [other_sense]
    match:
      - ما هو الوزن المثالي لطولي
    no_match:
      - وصلت إلى الوزن المثالي

  - id: ar.normality.should_be
    pattern: how_much must be
    match:
      - كم ينبغي أن يكون نبضي
    no_match:
      - يجب أن يكون وزني أقل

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
