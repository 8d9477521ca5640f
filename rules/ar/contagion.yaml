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
    - العدوى | عدوى | ستنتقل | سينتقل | انتقل | لنقله | انتقالها | أعدي
    - بيعدي | بتعدي | بينتقل | يتنقل | أنقل | تورث | كيعدي | كتعدي
  catching:
    - معدي | معد | معدية
  inherited:
    - وراثي | وراثية | يورث | بالوراثة | وراثيا | الوراثية | للوراثة
    - يتوارث | يرثه | انتقاله لأولادي | سيرث | ترث | يرث | وراثة
  ways:
    - طرق
  non:
    - غير
  either:
    - معدي ولا | معدي أم | معدية أم | معدية ولا | وراثي أم | وراثي ولا
  chance:
    - فرصة | احتمال | نسبة | فرص
  is_it:
    - هو | هي

questions:
  - id: ar.contagion.spreads
    pattern: whether|how|ways ..8 spreads
    match:
      - كيف ينتقل التهاب الكبد
    no_match:
      - كيف يعالج التهاب الكبد

  - id: ar.contagion.catching
    pattern: whether ..8 catching
    match:
      - هل الصدفية مرض معدي
    no_match:
      - هل الصدفية مرض مزمن

  - id: ar.contagion.inherited
    pattern: whether ..5 inherited
    match:
      - هل السكري وراثي
    no_match:
      - عندي مرض وراثي

  - id: ar.contagion.either
    pattern: either
    match:
      - الجرب معدي ولا لأ
    no_match:
      - الجرب معدي جدا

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
