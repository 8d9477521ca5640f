about: Whether something will heal or return

slots:
  problem: [disease, symptom, procedure]
  place: [body_part]

hypotheses:
  - "يشفى {problem} تماما"
  - "قد يعود {problem} بعد العلاج"

words:
  heals:
    - يشفى | الشفاء | شفاء | أشفى | تشفى | يزول | تزول | سيزول | ستزول
    - يختفي | تختفي | سيختفي | ستختفي | يلتئم | يتحسن | تتحسن | أمل | سأشفى
  returns:
    - يعود | تعود | سيعود | ستعود | يرجع | ترجع | سيرجع | عودة | يتكرر
    - يتحول | تتحول | مدى الحياة | طول العمر | مزمن
  success:
    - نسبة نجاح | نسبة النجاح | نسبة نجاحها | نسبة الشفاء | فرص نجاح
    - فرص الشفاء | نسب نجاح | مدى نجاح | ناجحة | مضمونة
  fully:
    - تماما | تلقائيا | تدريجيا | مع الوقت | التام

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

answers:
  - id: ar.prognosis.answer_outlook
    pattern: ( heals ..1 fully )
    extracts: outlook
    match:
      - سوف يزول تدريجيا
    no_match:
      - يحتاج إلى جراحة
