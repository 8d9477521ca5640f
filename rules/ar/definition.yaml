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
    - بمعلومات عن | أتعرف على | أعرف أكثر عن | تفيدوني حول | معلومات أكثر
    - شرحا عن | فكرة عن | أن أعرف عن
  more:
    - المناسب | المناسبة | اللازمة | اللازم | المطلوبة | الأفضل | التي
    - الذي | الطبيعي | الطبيعية
  defined:
    - عبارة عن | هو مرض | هي حالة | هو حالة | هو اضطراب | هو التهاب
    - يعرف بأنه | يقصد به
  kinds:
    - ما هي أنواع | ماهي أنواع | ما أنواع | هل هناك أنواع | هل يوجد أنواع
    - ما الذي يميز
  subject_words:
    - عملية | فحص | دواء | هذا الدواء | هذه المتلازمة | هرمون
  works:
    - كيف يعمل | كيف تعمل | آلية عمل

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

  - id: ar.definition.kinds
    pattern: kinds
    match:
      - ما هي أنواع الصرع
    no_match:
      - جربت أنواعا كثيرة

  - id: ar.definition.thing
    pattern: what_is subject_words? <procedure|drug|test> $
    match:
      - ما هو الميتفورمين
    no_match:
      - ما هو الميتفورمين المناسب لي

  - id: ar.definition.works
    pattern: works ..1 <drug|procedure>
    match:
      - كيف تعمل مضادات الاكتئاب
    no_match:
      - كيف تعمل الآن

answers:
  - id: ar.definition.answer_is
    pattern: <subject> ..3 defined
    match:
      - البهاق هو مرض يصيب صبغة الجلد
    no_match:
      - البهاق لا يعدي
