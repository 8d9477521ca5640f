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
    - سيستمر | سيبقى | ستبقى | هيروح | هتروح | هيخف | هتخف | هيختفي | سيذهب
    - يتعافى | أتعافى | التعافي | تلتئم | تتجدد | يتجدد | للشفاء | يتلاشى
    - سأتحسن | أتحسن | سيلازمني | سأظل | سيظل | ستظل | سوف يتحسن
  returns:
    - يعود | تعود | سيعود | ستعود | يرجع | ترجع | سيرجع | عودة | يتكرر
    - يتحول | تتحول | مدى الحياة | طول العمر | مزمن | يتطور | تتطور | يتفاقم
    - تتفاقم | يكبر | سيكبر | مؤقت | مؤقتة | سترجع | هيرجع | سأعود | رجوع
    - تتكرر | سيتكرر | يعتاد
  success:
    - نسبة نجاح | نسبة النجاح | نسبة نجاحها | نسبة الشفاء | فرص نجاح
    - فرص الشفاء | نسب نجاح | مدى نجاح | ناجحة | مضمونة | احتمال الشفاء
    - احتمالية الشفاء | فرصة الشفاء | نسبة شفاء
  fully:
    - تماما | تلقائيا | تدريجيا | مع الوقت | التام
  can_return:
    - يمكن أن يعود | يمكن أن تعود | ممكن أن يعود | ممكن أن تعود | ممكن يرجع
    - ممكن ترجع | يمكن أن يرجع | يمكن أن يتكرر
  either:
    - هيروح ولا | هتروح ولا | هيخف ولا | هيروح لوحده | هتروح لوحدها | في أمل
    - فيه أمل
  again:
    - مرة أخرى | من جديد | مجددا
  will:
    - سوف | تستطيع | يستطيع | أستطيع | فرصة | يمكن أن
  remedy:
    - دواء | علاج | حل

questions:
  - id: ar.prognosis.heals
    pattern: whether ..5 heals
    unless: [remedy]
    match:
      - هل يزول الكلف مع الوقت
    no_match:
      - زال الكلف مع الوقت

  - id: ar.prognosis.returns
    pattern: whether ..5 returns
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

  - id: ar.prognosis.either
    pattern: either
    match:
      - الورم هيروح لوحده
    no_match:
      - الورم راح لوحده

  - id: ar.prognosis.again
    pattern: whether ..3 will ..5 again
    match:
      - هل يمكن أن أمشي مرة أخرى
    no_match:
      - حاولت المشي مرة أخرى

answers:
  - id: ar.prognosis.answer_outlook
    pattern: ( heals ..1 fully )
    extracts: outlook
    match:
      - سوف يزول تدريجيا
    no_match:
      - يحتاج إلى جراحة
