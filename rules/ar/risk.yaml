about: How dangerous something is

slots:
  problem: [disease, symptom, procedure, drug, state]
  place: [body_part]

hypotheses:
  - "من مضاعفات {problem}"
  - "{problem} ليس خطيرا"

words:
  dangerous:
    - خطير | خطيرة | خطر | خطرة | خطورة | خطرا | خطيرا | مميت | قاتل | مخاطر
    - مضاعفات | خطيرين | خطرين
  dangers:
    - خطورة | خطورته | خطورتها | مخاطر | المخاطر | مخاطره | مخاطرها
    - مضاعفات | المضاعفات | مضاعفاته | مضاعفاتها | خطر | الخطورة | عواقب
  risk_factor:
    - خطر الإصابة | عوامل الخطر

questions:
  - id: ar.risk.dangerous
    pattern: whether ..6 dangerous
    match:
      - هل كيس المبيض خطير
    no_match:
      - قال الطبيب إنه غير خطير

  - id: ar.risk.what
    pattern: what|how_much ..1 dangers
    unless: [risk_factor]
    match:
      - ما هي مضاعفات السكري
    no_match:
      - عندي مضاعفات السكري

  - id: ar.risk.title
    pattern: ^ dangers <problem>
    match:
      - مضاعفات السكري على المدى البعيد
    no_match:
      - ظهرت مضاعفات السكري

answers:
  - id: ar.risk.answer_listed
    pattern: dangers ..5 ( <disease|symptom> )
    extracts: complication
    match:
      - من مضاعفاته الفشل الكلوي
    no_match:
      - ليس له مضاعفات
