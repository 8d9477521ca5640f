about: What something is good for, and whether it works

slots:
  means: [drug, food, procedure, state]
  problem: [disease, symptom]
  place: [body_part]

hypotheses:
  - "يفيد {means} في"
  - "يستخدم {means} لعلاج {problem}"

words:
  benefits:
    - فوائد | فائدة | فوائده | فوائدها | فائدته | فائدتها | الفوائد
    - الفائدة | استخدامات | استعمالات | دواعي | فعالية | فاعلية | وظيفة
    - إيجابيات | الإيجابيات | مزايا | مميزات | الهدف من
  works:
    - مفيد | مفيدة | يفيد | تفيد | فعال | فعالة | نافع | يساعد | تساعد
    - يعالج | تعالج | يقضي | مناسب | مناسبة | يكفي | سيساعدني | يساعدني
    - يساهم | يفيدني | ينفع في | تنفع في | ينفع مع | يحسن | تحسن من | يفيدها
    - يفيده | مجدي | مجدية | منها فائدة | له فائدة | لها فائدة | له فوائد
    - لها فوائد | يستخدم لعلاج
  what_benefits:
    - مافائدة | مافوائد | مافائدته | لماذا يستخدم
  asks_for_one:
    - يوجد | هناك | توجد | هنالك
  is_used:
    - يستخدم

questions:
  - id: ar.benefit.what
    pattern: what|how_much benefits
    match:
      - ما فوائد الزنجبيل
    no_match:
      - جربت الزنجبيل بلا فائدة

  - id: ar.benefit.joined
    pattern: what_benefits
    match:
      - مافائدة حمض الفوليك
    no_match:
      - أتناول حمض الفوليك

  - id: ar.benefit.works
    pattern: whether ..5 works
    unless: [asks_for_one]
    match:
      - هل العسل مفيد للسعال
    no_match:
      - هل يوجد دواء فعال للسعال

answers:
  - id: ar.benefit.answer_for
    pattern: works|is_used|benefits ..3 ( <problem> )
    extracts: use
    match:
      - الزنجبيل يفيد في الغثيان
    no_match:
      - الزنجبيل نبات معروف
