about: Whether and how something spreads, or is inherited

slots:
  problem: [disease, symptom]
  route: [state, body_part]

hypotheses:
  - "ينتقل {problem} عن طريق"
  - "{problem} مرض معد"

words:
  spreads:
    - ينتقل | تنتقل | انتقال | انتقاله | ينقل | تنقل | يعدي | تعدي
    - العدوى | عدوى | ستنتقل | سينتقل | لنقله | انتقالها | أعدي
    - بيعدي | بتعدي | بينتقل | يتنقل | أنقل | تورث | كيعدي | كتعدي
  catching:
    - معدي | معد | معدية
  inherited:
    - وراثي | وراثية | يورث | بالوراثة | وراثيا | الوراثية | للوراثة
    - يتوارث | يرثه | انتقاله لأولادي | سيرث | ترث | يرث | وراثة
    - تورث للأبناء | ينتقل للأبناء
  ways:
    - طرق
  non:
    - غير
  chance:
    - فرصة | احتمال | نسبة | فرص
  is_it:
    - هو | هي
  an_infection:
    - تسبب عدوى | حتى لا | هذه عدوى | هذا عدوى | أم عدوى | هما نفس
    - هو نفس
    - العدوى البكتيرية | للعظام | إلى العظام | للكبد | إلى الكبد
    - الألم ينتقل
    - الوقاية | أتجنب | تجنب | أمنع | منع
  same_illness:
    - نفس المرض | بنفس المرض | التقاط فيروس | التقاط العدوى | أورثه
    - يورثه | أورثها
  a_test:
    - تحليل | تحاليل | فحص | فحوصات

questions:
  - id: ar.contagion.spreads
    pattern: whether|how|ways ..11 spreads
    unless: [an_infection]
    match:
      - كيف ينتقل التهاب الكبد
      - هل ينتقل بالمصافحة
      - هل تنتقل الفطريات بالمناشف
      - كيف ينتقل الجرب
      - كيف تنتقل العدوى
      - ما طرق انتقال الفيروس
    no_match:
      - كيف يعالج التهاب الكبد
      - هل هذه عدوى فطرية
      - كيف أتجنب العدوى

  - id: ar.contagion.catching
    pattern: whether ..8 catching|same_illness
    unless: [an_infection]
    match:
      - هل الصدفية مرض معدي
      - هل سيصاب أولادي بنفس المرض
      - هل هو معدي لإخوته
      - هل الثآليل معدية
    no_match:
      - هل الصدفية مرض مزمن

  - id: ar.contagion.inherited
    pattern: whether ..5 inherited
    unless: [a_test]
    match:
      - هل السكري وراثي
      - هل هي حالة وراثية
      - هل للوراثة نصيب فيه
    no_match:
      - عندي مرض وراثي
      - هل أعمل تحاليل وراثية

  - id: ar.contagion.chance
    pattern: what chance spreads
    match:
      - ما هي نسبة انتقال الفيروس
    no_match:
      - نسبة انتقال الفيروس ضعيفة

  - id: ar.contagion.or_not
    pattern: catching|inherited|spreads ..2 or_not
    unless: [any_at_all]
    match:
      - التينيا بتعدي ولا لأ
    no_match:
      - التينيا بتعدي بسرعة

  - id: ar.contagion.spoken
    pattern: ^ is_it ..4 catching|inherited $$
    match:
      - هو الصلع وراثي
    no_match:
      - عندي صلع وراثي

answers:
  - id: ar.contagion.answer_verdict
    pattern: ( negative|non? spreads|catching|inherited )
    extracts: verdict
    match:
      - البهاق غير معدي
    no_match:
      - البهاق يصيب الجلد
