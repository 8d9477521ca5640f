about: What something is

slots:
  subject: [disease, test, procedure, drug, symptom, body_part]

hypotheses:
  - "{subject} هو عبارة عن"
  - "المقصود بـ {subject} هو"

words:
  what_is:
    - ما هو | ماهو | ما هي | ماهي | ايش هو | شو هو | وش هو | ما هية
  illness:
    - مرض | داء | متلازمة | فيروس | اضطراب
  meaning:
    - ما معنى | مامعنى | ما هو معنى | ماهو معنى | ماذا يعني | ماذا تعني
    - ما المقصود | ماالمقصود | ما هو المقصود | ما تعريف | ما هو تعريف
    - شو يعني | ايش يعني | يعني ايه
  information:
    - معلومات عن | نبذة عن | شرح عن | معلومات حول | المزيد عن | كل شيء عن
  more:
    - المناسب | المناسبة | اللازمة | اللازم | المطلوبة | الأفضل | التي
    - الذي | الطبيعي | الطبيعية
  defined:
    - عبارة عن | هو مرض | هي حالة | هو حالة | هو اضطراب | هو التهاب
    - يعرف بأنه | يقصد به

questions:
  - id: ar.definition.term
    pattern: what_is <disease>
    unless: [more]
    match:
      - ما هو البهاق
    no_match:
      - ما هو علاج البهاق

  - id: ar.definition.illness
    pattern: what_is illness
    match:
      - ما هو مرض بهجت
    no_match:
      - عندي مرض بهجت

  - id: ar.definition.meaning
    pattern: meaning
    match:
      - ما معنى الرحم المقلوب
    no_match:
      - عندي رحم مقلوب

  - id: ar.definition.about
    pattern: information
    match:
      - أريد معلومات عن الذئبة الحمراء
    no_match:
      - قرأت معلومات كثيرة

answers:
  - id: ar.definition.answer_is
    pattern: <subject> ..3 defined
    match:
      - البهاق هو مرض يصيب صبغة الجلد
    no_match:
      - البهاق لا يعدي
