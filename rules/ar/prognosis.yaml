about: Whether something will heal or return

slots:
  problem: [disease, symptom, procedure]
  place: [body_part]
  situation: [state, drug]

hypotheses:
  - "يشفى {problem} تماما"
  - "قد يعود {problem} بعد العلاج"

words:
  heals:
    - يشفى | الشفاء | شفاء | أشفى | تشفى | يزول | تزول | سيزول | ستزول
    - يختفي | تختفي | سيختفي | ستختفي | يلتئم | يتحسن | تتحسن | أمل | سأشفى
    - ستتحسن | سيتحسن | تخف | يخف | ينمو | التعايش | سيشفى | ستشفى | ستستمر
    - سيستمر | سيبقى | ستبقى
  returns:
    - يعود | تعود | سيعود | ستعود | يرجع | ترجع | سيرجع | عودة | يتكرر
    - يتحول | تتحول | مدى الحياة | طول العمر | مزمن
  success:
    - نسبة نجاح | نسبة النجاح | نسبة نجاحها | نسبة الشفاء | فرص نجاح
    - فرص الشفاء | نسب نجاح | مدى نجاح | ناجحة | مضمونة | احتمال الشفاء
    - احتمالية الشفاء | فرصة الشفاء | نسبة شفاء
  fully:
    - تماما | تلقائيا | تدريجيا | مع الوقت | التام
  can_return:
    - يمكن أن يعود | يمكن أن تعود | ممكن أن يعود | ممكن أن تعود | ممكن يرجع
    - ممكن ترجع | يمكن أن يرجع | يمكن أن يتكرر

questions:
  - id: ar.prognosis.heals
    pattern: whether ..4 heals
    match:
      - هل يزول الكلف مع الوقت
    no_match:
      - زال الكلف مع الوقت

  - id: ar.prognosis.returns
    pattern: whether ..3 returns
    match:
      - هل تعود اللحمية بعد العملية
    no_match:
      - عادت اللحمية بعد العملية

  - id: ar.prognosis.success
    pattern: what|how_much|whether ..4 success
    match:
      - كم نسبة نجاح عملية الليزك
    no_match:
      - أجريت عملية الليزك

  - id: ar.prognosis.later
    pattern: whether ..10 can_return
    match:
      - هل الجرثومة بعد نجاح العلاج يمكن أن تعود
    no_match:
      - الجرثومة يمكن أن تعود

answers:
  - id: ar.prognosis.answer_outlook
    pattern: ( heals ..1 fully )
    extracts: outlook
    match:
      - سوف يزول تدريجيا
    no_match:
      - يحتاج إلى جراحة
