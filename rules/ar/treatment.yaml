about: How to treat or get rid of something

slots:
  problem: [disease, symptom]
  place: [body_part]
  means: [drug, procedure]
  situation: [state]

hypotheses:
  - "علاج {problem} هو"
  - "يمكن التخلص من {problem} عن طريق"
  - "يعالج {problem} باستخدام {means}"

words:
  treatment:
    - علاج | العلاج | علاجه | علاجها | علاجا | علاجات | العلاجات | علاجهم
    - علاجي | حل | الحل | حلا | حلها | حله | حلول | الحلول | معالجة
    - المعالجة | لعلاج | لعلاجه | لعلاجها | للعلاج
  medicine:
    - دواء | الدواء | أدوية | الأدوية | دوا | كريم | الكريم | مرهم | المرهم
    - كريمات | مراهم | وصفة | شامبو | غسول | قطرة | مضاد | المضاد | أعشاب
    - تمارين | التمارين
  way:
    - طريقة | الطريقة | طرق | الطرق | وسيلة | سبل | السبيل | نوع | اسم
    - خطوات
  what_treatment:
    - ماعلاج | ماالعلاج | مالعلاج | ماالحل | مالحل | ماعلاجه | ماعلاجها
    - ايه الحل | ايه العلاج | ايه علاج | ماهوالعلاج | ماهوالحل | ماهوعلاج
    - السبب والعلاج | الأسباب والعلاج | السبب والحل | أسباب وعلاج
    - سبب وعلاج | أسبابه وعلاجه | سببه وعلاجه | التشخيص والعلاج
  get_rid:
    - أتخلص | التخلص | للتخلص | نتخلص | أعالج | أعالجه | أعالجها | يعالج
    - تعالج | نعالج | أتعالج | أخفف | تخفيف | لتخفيف | أزيل | إزالة | لإزالة
    - أتغلب | التغلب | القضاء | للقضاء | أقضي | أشفى | أتعامل | التعامل
    - نتعامل | أوقف
  what_to_do:
    - ماذا أفعل | ماذا أعمل | ماذا نفعل | ما العمل | ما هو العمل | ماالعمل
    - مالعمل | ماذا علي أن أفعل | ماذا يجب أن أفعل | ماذا يجب علي | شو أعمل
    - ايش أسوي | وش أسوي | أعمل ايه | ماذا أستخدم | ماذا أستعمل | ماذا آخذ
  prescribe:
    - وصف | تصف لي | تصفوا لي | توصف لي | إعطائي | تعطيني | تعطوني | إيجاد
    - أجد | اسم
  about_effects:
    - آثار | أضرار | جانبية | يسبب | يؤثر | فائدة
  a_treatment:
    - علاج | لعلاج
  use:
    - استخدام | استعمال | تناول | أخذ | باستخدام | باستعمال | بتناول | بأخذ
    - استخدم | استعمل | إعطاء

questions:
  - id: ar.treatment.what
    pattern: what best? way? treatment|medicine
    match:
      - ما هو أفضل علاج لقشرة الرأس
    no_match:
      - أخذت العلاج لمدة شهر

  - id: ar.treatment.joined
    pattern: what_treatment
    match:
      - عندي حكة شديدة مالحل
    no_match:
      - الحل الذي جربته لم ينفع

  - id: ar.treatment.exists
    pattern: whether there_is ..2 treatment|medicine
    unless: [about_effects]
    match:
      - هل يوجد له أي علاج نهائي
    no_match:
      - هل هناك دواء يسبب الأرق

  - id: ar.treatment.how
    pattern: how ..3 treatment|get_rid
    match:
      - كيف يمكنني التخلص من الهالات السوداء
    no_match:
      - كيف ينتقل المرض

  - id: ar.treatment.way
    pattern: what|whether ..3 way ..2 get_rid|treatment
    match:
      - هل هناك طريقة طبيعية للتخلص من الكرش
    no_match:
      - هل هناك طريقة لمعرفة جنس الجنين

  - id: ar.treatment.request
    pattern: want ..2 tell_me|prescribe? best? way? treatment|medicine
    unless: [negative]
    match:
      - أرجو وصف دواء للسعال
    no_match:
      - لا أريد دواء للسعال

  - id: ar.treatment.can_treat
    pattern: whether possible get_rid|treatment
    match:
      - هل يمكن علاج الحول بعد البلوغ
    no_match:
      - هل يمكن السفر بعد البلوغ

  - id: ar.treatment.what_to_do
    pattern: what_to_do
    match:
      - أسناني تؤلمني ماذا أفعل
    no_match:
      - أفعل ما يقوله الطبيب

  - id: ar.treatment.title
    pattern: ^ best? way? a_treatment <disease|symptom>
    match:
      - علاج الإمساك عند الأطفال
    no_match:
      - أخذت علاج الإمساك أمس

answers:
  - id: ar.treatment.answer_named
    pattern: treatment ..6 ( <drug|procedure> )
    extracts: treatment
    match:
      - العلاج يكون بالمضادات الحيوية
    no_match:
      - العلاج يطول أحيانا

  - id: ar.treatment.answer_take
    pattern: use ..3 ( <drug> )
    extracts: treatment
    match:
      - يمكنك تناول الباراسيتامول عند الحاجة
    no_match:
      - يمكنك تناول الفطور
