about: Whether and how something spreads, or is inherited

slots:
  problem: [disease, symptom]
  route: [state, body_part]

hypotheses:
  - "ينتقل {problem} عن طريق"
  - "{problem} مرض معد"

words:
  spreads:
    - ينتقل | تنتقل | انتقال | انتقاله | ينقل | تنقل | يعدي | تعدي | العدوى
    - عدوى | ستنتقل | سينتقل | انتقل | لنقله | انتقالها | أعدي
  catching:
    - معدي | معد | معدية
  inherited:
    - وراثي | وراثية | يورث | بالوراثة | وراثيا
  ways:
    - طرق
  non:
    - غير

questions:
  - id: ar.contagion.spreads
    pattern: whether|how|ways ..8 spreads
    match:
      - كيف ينتقل التهاب الكبد
    no_match:
      - كيف يعالج التهاب الكبد

  - id: ar.contagion.catching
    pattern: whether ..5 catching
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

answers:
  - id: ar.contagion.answer_verdict
    pattern: ( negative|non? spreads|catching|inherited )
    extracts: verdict
    match:
      - البهاق غير معدي
    no_match:
      - البهاق يصيب الجلد
