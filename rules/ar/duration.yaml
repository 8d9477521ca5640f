about: How long something takes, or when it happens

slots:
  subject: [disease, procedure, state, drug, symptom]
  place: [body_part]

hypotheses:
  - "يستمر {subject} لمدة"
  - "يحتاج {subject} إلى عدة أسابيع"

words:
  length:
    - مدة | المدة | الفترة | فترة | الوقت | وقت | مدته | مدتها | من الوقت
  lasts:
    - يستمر | تستمر | يستغرق | تستغرق | يحتاج | تحتاج | أحتاج | يبقى | تبقى
    - يدوم | تدوم | ستطول | تطول | سيستمر | ستستمر | يلزم | يأخذ | تأخذ
  happens:
    - يبدأ | تبدأ | تكون الولادة | يتم | يحدث | تعود | يزول | ينتهي | تنزل
    - يظهر | تظهر | يجب | ستنزل | ستأتي | تأتي | سوف | ستنتظم | تنتظم
    - ينخفض | يختفي | تختفي | يلتئم | يشفى | يتوقف | يعود | يرجع | ترجع
    - سيزول
  within:
    - خلال | لمدة

questions:
  - id: ar.duration.length
    pattern: what|how_much this? best? length
    match:
      - كم مدة التئام الكسر
    no_match:
      - لبست الجبس مدة شهر

  - id: ar.duration.lasts
    pattern: how_much ..1 lasts|period
    match:
      - كم يستمر الزكام
    no_match:
      - يستمر الزكام عندي طويلا

  - id: ar.duration.when
    pattern: when possible|happens
    match:
      - متى أستطيع المشي بعد العملية
    no_match:
      - أستطيع المشي بعد العملية

answers:
  - id: ar.duration.answer_period
    pattern: lasts|length|within ..3 ( <number>|counted period )
    extracts: duration
    match:
      - يستمر عادة 7 أيام
    no_match:
      - يستمر عادة قليلا
