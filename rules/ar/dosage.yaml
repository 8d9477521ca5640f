about: How much of a drug to take, and how

slots:
  drug: [drug]
  problem: [disease, symptom, state]

hypotheses:
  - "جرعة {drug} هي"
  - "يؤخذ {drug} مرة في اليوم"

words:
  dose:
    - جرعة | الجرعة | جرعته | جرعتها | الجرعات | جرعات | جرعاته
  pills:
    - حبة | قرص | قرصا | كبسولة | ملعقة | حقنة | حبتين | قرصين
  taking:
    - استخدام | استعمال | تناول | أخذ | استخدامه | استخدامها | استعماله
    - استعمالها | تناوله | تناولها | أخذه | أخذها | الاستخدام | الاستعمال
    - أستخدم | أستعمل | أتناول | يؤخذ | تؤخذ | يستخدم | أستخدمه | أتناوله
  stop:
    - أتوقف عن | أستمر على | أستمر في | أوقف | إيقاف | التوقف عن
    - الاستمرار على | الاستمرار في | أترك | أواصل | أستمر عليه | أضاعف
    - أزيد | أقلل | سحب | أوقفه
  what_way:
    - ما طريقة | ما هي طريقة | ماهي طريقة
  is_done:
    - يتم
  the_medicine:
    - الدواء | العلاج | الحبوب
  daily:
    - يوميا | في اليوم | باليوم | كل | صباحا | مساء | ليلا | مرتين
  long_term:
    - لفترة طويلة | لمدة طويلة | باستمرار | يوميا | بشكل مستمر | بشكل دائم

questions:
  - id: ar.dosage.what
    pattern: what|how_much|whether ..2 dose
    match:
      - ما هي الجرعة المناسبة من فيتامين د
    no_match:
      - نسيت الجرعة أمس

  - id: ar.dosage.count
    pattern: how_much pills
    match:
      - كم حبة آخذ في اليوم
    no_match:
      - آخذ حبة في اليوم

  - id: ar.dosage.how
    pattern: how|when|what_way is_done|possible? taking
    match:
      - كيف أستخدم بخاخ الربو
    no_match:
      - أستخدم بخاخ الربو

  - id: ar.dosage.stop
    pattern: whether|when|how ..2 stop ..2 <drug>|the_medicine
    match:
      - هل أتوقف عن الأسبرين الآن
    no_match:
      - هل أتوقف عن الرياضة

  - id: ar.dosage.long_term
    pattern: whether possible taking ..5 long_term
    match:
      - هل يمكن استخدام البخاخ لفترة طويلة
    no_match:
      - هل يمكن استخدام البخاخ للأطفال

answers:
  - id: ar.dosage.answer_amount
    pattern: ( <number> unit )
    extracts: dose
    match:
      - الجرعة 500 ملغ بعد الأكل
    no_match:
      - الجرعة يحددها الطبيب

  - id: ar.dosage.answer_schedule
    pattern: ( pills ..2 daily )
    extracts: dose
    match:
      - تناول حبة واحدة يوميا
    no_match:
      - تناول الدواء مع الماء
