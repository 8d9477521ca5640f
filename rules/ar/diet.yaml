about: What to eat, and how to gain or lose weight

slots:
  subject: [food, state, disease, symptom]

hypotheses:
  - "الأطعمة المناسبة لـ {subject} هي"
  - "ينصح في حالة {subject} بتناول"

words:
  foods:
    - الأطعمة | الأغذية | المأكولات | الأكلات | الأكل | الغذاء | الطعام
    - أطعمة | أغذية | أكلات | مأكولات | الفواكه | المشروبات | التغذية
    - الوجبات | الأغدية | أنواع الطعام | نظام تغذية | النظام الغذائي
    - الخضروات
  plan:
    - نظام غذائي | نظاما غذائيا | النظام الغذائي | برنامج غذائي | رجيم
    - ريجيم | حمية | الحمية | الرجيم | جدول غذائي | نظام تخسيس
    - نظامي الغذائي | برنامجا غذائيا
  reshape:
    - أزيد وزني | أنقص وزني | أنزل وزني | أخفف وزني | زيادة الوزن
    - زيادة وزني | لزيادة الوزن | لزيادة وزني | إنقاص الوزن | إنقاص وزني
    - لإنقاص الوزن | تخفيف الوزن | لتخفيف الوزن | تنزيل الوزن | للتخسيس
    - للتنحيف | للتسمين | أنحف | أسمن
  some:
    - هناك | يوجد | أنواع | نوع
  way:
    - طريقة
  eat:
    - تناول | الإكثار من | تجنب | مثل | شرب

questions:
  - id: ar.diet.foods
    pattern: what|whether best|some? some? foods
    match:
      - ما هي الأطعمة الغنية بالحديد
    no_match:
      - أحب الأطعمة الحارة

  - id: ar.diet.plan
    pattern: what|want ..3 plan
    match:
      - أريد نظام غذائي لمريض السكري
    no_match:
      - أتبع نظام غذائي منذ شهر

  - id: ar.diet.weight
    pattern: how|want|way ..3 reshape
    match:
      - كيف أزيد وزني بسرعة
    no_match:
      - لاحظت زيادة وزني

answers:
  - id: ar.diet.answer_named
    pattern: eat ..2 ( <food> )
    extracts: food
    match:
      - عليك الإكثار من الخضروات
    no_match:
      - عليك الإكثار من المشي
