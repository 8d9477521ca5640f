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
    - طبيعيان | متأخر حركيا | منطقي | نورمال
  other_sense:
    - علاج | العلاج | حل | ولادة | الولادة | ألد | بشكل | طريقة | بصورة | وصفة | أعشاب | حمل
    - بطريقة | برضع | رضاعة | بترضع | بيرضع | ترضع | يرضع | ولدت | لوضعه | لوضعها | لحجمه
    - يرجع | ترجع | يعود | تعود | مواد | أدوية | دواء | حياة | حياتي | غير منتظمة | بسبب
    - قيصري | قيصرية | حياته | حياتها | أرضع طبيعي | علاجه | علاجها
  worry:
    - داعي للقلق | يدعو للقلق | يستدعي القلق | مقلق | أقلق | داع للقلق
    - يوجد قلق | ما يرام | يجب الخوف | داعي للخوف | يدعو للخوف | مقلقة
    - يقلق | يخوف | أخاف | مخيف | هناك مشكلة | في مشكلة | توجد مشكلة
    - يوجد مشكلة | هذه مشكلة | فيه مشكلة | هناك خوف | من خوف | من مشكلة
    - ف مشكلة | يدعو إلى القلق | مدعاة للقلق | يدعوا للقلق | تقلق | تخوف
    - هي مشكلة | بيخوف | فيها مشكلة | منه خوف | فيه قلق | في قلق
  matter:
    - أمر | شيء | هذا | غير
  either:
    - ولا طبيعي | ولا عادي | ولا ده طبيعي | ولا دا طبيعي | ولا ده عادي
    - طبيعي أم | طبيعية أم | أم طبيعي | أم أنه طبيعي | أم هو طبيعي
    - أم هذا طبيعي | أقلق ولا | حاجة تقلق | ده يقلق | دا يقلق | كده طبيعي
    - كدا طبيعي | ده طبيعي | دا طبيعي | دي طبيعية | طبيعي ولا في
    - عادي ولا في | عادي ولا ده | عادي ولا دا | عادي ولا دي | عادي ولا كده
    - عادي ولا كدا | هو طبيعي إن | هو عادي | ده عادي ولا | دا عادي ولا
    - كده عادي ولا
  usual:
    - الطبيعي | الطبيعية | المثالي | المثالية | المقبول
  be:
    - أن يكون | أن تكون | أن يصبح | يكون
  that:
    - إن | إني | إنه | إنها | انو
  of_a_kind:
    - نفسية | عضوية | وراثية | وقتية | مؤقتة | نتيجة

questions:
  - id: ar.normality.normal
    pattern: whether ..9 normal
    unless: [other_sense]
    match:
      - هل نزول الدم بعد الخلع طبيعي
    no_match:
      - هل يوجد علاج طبيعي للأرق
      - هل يعيش مريض الصرع حياته طبيعيا

  - id: ar.normality.worry
    pattern: whether ..4 worry
    unless: [of_a_kind]
    match:
      - هل هناك داعي للقلق
    no_match:
      - هل هي مشكلة وراثية
      - قال الطبيب لا داعي للقلق

  - id: ar.normality.either
    pattern: either
    unless: [other_sense, was_told]
    match:
      - الوجع ده طبيعي ولا لأ
    no_match:
      - برضع طبيعي ولا باخد أدوية
      - قالولي ده طبيعي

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

  - id: ar.normality.or_not
    pattern: normal ..1 or_not
    unless: [other_sense, any_at_all]
    match:
      - نومه كتير عادي أو لا
    no_match:
      - برضع طبيعي ولا اي حاجة

  - id: ar.normality.opening
    pattern: ^^ normal that
    match:
      - طبيعي إن الجرح يحك
    no_match:
      - قالوا طبيعي إن الجرح يحك

  - id: ar.normality.or_act
    pattern: this_spoken normal or_else
    unless: [other_sense, was_told]
    match:
      - الوجع هاد عادي ولا أكشف
    no_match:
      - قالولي ده عادي ولا يهمك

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
