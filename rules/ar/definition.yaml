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
    - مرض | داء | متلازمة | فيروس | اضطراب | هرمون | عملية | فطر | بكتيريا
    - جرثومة | شريان | غدة
  meaning:
    - ما معنى | مامعنى | ما هو معنى | ماهو معنى | ماذا يعني | ماذا تعني
    - ما المقصود | ماالمقصود | ما هو المقصود | ما تعريف | ما هو تعريف
    - شو يعني | ايش يعني | يعني ايه | ايه معنى | شو معنى | ايش معنى
    - وش معنى | ما معناه | ما معناها | ماذا يقصد | ماذايعني | وش يعني
    - شنو يعني | مالمقصود | ما هو تعريفه
  information:
    - معلومات عن | نبذة عن | شرح عن | معلومات حول | المزيد عن
    - بمعلومات عن | أتعرف على | أعرف أكثر عن | تفيدوني حول | شرحا عن
    - فكرة عن | أن أعرف عن | تثقيفي عن | معلومات كافية | معلومات وافية
    - معلومات بخصوص | تفاصيل عن | أين يقع | أين تقع | ما هو شكل | ماهو شكل
    - أعرف كل شيء عن | معرفة كل شيء عن | معلومات أكثر عن | شرح مفصل عن
    - تفاصيل أكثر عن
  more:
    - المناسب | المناسبة | اللازمة | اللازم | المطلوبة | الأفضل | التي
    - الذي | الطبيعي | الطبيعية | المطلوب | علاج | سبب | أفضل | المستخدم
    - المستخدمة | الأنسب | اسم | رأيكم | تأثير | الواجب | الواجبة
  defined:
    - عبارة عن | هو مرض | هي حالة | هو حالة | هو اضطراب | هو التهاب
    - يعرف بأنه | يقصد به
  kinds:
    - ما هي أنواع | ماهي أنواع | ما أنواع | هل هناك أنواع | هل يوجد أنواع
    - ما الذي يميز
  subject_words:
    - عملية | فحص | دواء | هذا الدواء | هذه المتلازمة | هرمون | أدوية
    - الأدوية | تحليل | عقار
  works:
    - كيف يعمل | كيف تعمل | آلية عمل
  explanation:
    - شرح | شرحا | توضيح معنى | تعريف
  called:
    - يسمى | تسمى | هو نفسه | هي نفسها | نوع من
  finding:
    - النتيجة | النتائج | هذه النتيجة | هذه النتائج | هذا التحليل | ذلك
    - ذالك | وجود | هذا | هذه | هدا | أن | خروج | نزول | ظهور | صغر
    - ارتفاع | انخفاض | نقص | تأخر | هل | نتيجة
  asks_about:
    - أستفسر عن دواء | الاستفسار عن دواء | السؤال عن دواء | أسأل عن دواء
    - استفسار عن دواء | ماهو هذا العلاج | ما هو هذا العلاج
    - ماهو هذا الدواء | ما هو هذا الدواء
  to_take:
    - الفيتامينات التي | الأدوية التي | الأطعمة | الأكل
  not_found:
    - اي معلومات | أية معلومات
  a_test:
    - تحليل | فحص | اختبار

questions:
  - id: ar.definition.term
    pattern: what_is <disease>
    unless: [more]
    match:
      - ما هو البهاق
    no_match:
      - ما هو علاج البهاق

  - id: ar.definition.illness
    pattern: what_is illness|a_test
    unless: [more]
    match:
      - ما هو مرض بهجت
      - ما هو تحليل الفيريتين
    no_match:
      - عندي مرض بهجت

  - id: ar.definition.meaning
    pattern: meaning
    unless: [finding]
    match:
      - ما معنى الرحم المقلوب
    no_match:
      - ماذا تعني هذه النتائج
      - عندي رحم مقلوب
      - ما معنى ظهور دم في البول

  - id: ar.definition.about
    pattern: information|asks_about
    unless: [recounted, not_found]
    match:
      - أريد معلومات عن الذئبة الحمراء
    no_match:
      - قرأت معلومات عن الربو
      - قرأت معلومات كثيرة

  - id: ar.definition.kinds
    pattern: kinds
    unless: [to_take]
    match:
      - ما هي أنواع الصرع
    no_match:
      - جربت أنواعا كثيرة
      - ما هي أنواع الأطعمة المفيدة

  - id: ar.definition.thing
    pattern: what_is subject_words? <procedure|drug|test> $$
    match:
      - ما هو الميتفورمين
    no_match:
      - ما هو الميتفورمين المناسب لي

  - id: ar.definition.works
    pattern: works ..2 <drug|procedure>|subject_words
    match:
      - كيف تعمل مضادات الاكتئاب
    no_match:
      - كيف تعمل الآن

  - id: ar.definition.opening
    pattern: ^ what_is <test|procedure|drug|body_part|symptom|state> ..3 $$
    unless: [more]
    match:
      - ما هو ضغط الدم الانبساطي
    no_match:
      - ما هو التحليل المطلوب

  - id: ar.definition.explain
    pattern: may|want explanation ..2 <procedure|disease|drug>
    match:
      - ممكن شرح سريع للربو
    no_match:
      - ممكن شرح الطريق

  - id: ar.definition.same
    pattern: whether this? <disease> called
    match:
      - هل الشقيقة نوع من الصداع
    no_match:
      - القولون العصبي يسمى كذلك

answers:
  - id: ar.definition.answer_is
    pattern: <subject> ..3 defined
    match:
      - البهاق هو مرض يصيب صبغة الجلد
    no_match:
      - البهاق لا يعدي
