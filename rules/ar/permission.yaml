about: Whether an activity or a drug is allowed for someone

slots:
  means: [state, drug, food, procedure]
  problem: [disease, symptom]
  place: [body_part]

hypotheses:
  - "لا مانع من {means}"
  - "يمكن لمريض {problem} {means}"

words:
  doing:
    - ممارسة | أمارس | يمارس | تمارس | الصيام | الصوم | أصوم | يصوم | السفر
    - أسافر | التبرع | أتبرع | يتبرع | بالتبرع | الزواج | أتزوج | الجماع
    - المشي | أمشي | الاستحمام | السباحة | بممارسة
  taking:
    - تناول | أتناول | أخذ | آخذه | استعمال | أستعمل | استخدام | أستخدم
    - أعطي | إعطاء | شرب | أشرب | أكل | بأخذ | بتناول | باستخدام
  allowed:
    - مسموح | يسمح | ينصح | تنصحون | تنصحوني | تنصح | هناك مانع | يوجد مانع
  verdict:
    - لا مانع | لا بأس | يمكنك | تستطيع | تستطيعين | لا ينصح | يمنع | ممنوع

questions:
  - id: ar.permission.activity
    pattern: whether possible|allowed ..3 doing
    match:
      - هل يمكن لمريض الربو ممارسة السباحة
    no_match:
      - أحب ممارسة السباحة

  - id: ar.permission.drug
    pattern: whether possible|allowed ..2 taking
    match:
      - هل أستطيع أن أتناول الأسبرين
    no_match:
      - لا أستطيع أن أتناول الأسبرين

answers:
  - id: ar.permission.answer_verdict
    pattern: ( verdict ) ..2 doing|taking
    extracts: verdict
    match:
      - لا مانع من ممارسة الرياضة
    no_match:
      - الرياضة مفيدة
