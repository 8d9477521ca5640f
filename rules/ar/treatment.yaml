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
    - المعالجة | لعلاج | لعلاجه | لعلاجها | للعلاج | بعلاج | بالعلاج | بحل
    - للحل | علاجاتها | العلاح | علاجهما
  medicine:
    - دواء | الدواء | أدوية | الأدوية | دوا | كريم | الكريم | مرهم | المرهم
    - كريمات | مراهم | وصفة | شامبو | غسول | قطرة | مضاد | المضاد | أعشاب
    - تمارين | التمارين | بدواء | بأدوية | دهان | دهانات | خلطة | وصفات
    - بوصفة | الزيت | الرياضة | عقار | مسكن | المسكن
  way:
    - طريقة | الطريقة | طرق | الطرق | وسيلة | سبل | السبيل | نوع | اسم
    - خطوات
  what_treatment:
    - ماعلاج | ماالعلاج | مالعلاج | ماالحل | مالحل | ماعلاجه | ماعلاجها
    - ايه الحل | ايه العلاج | ايه علاج | ماهوالعلاج | ماهوالحل | ماهوعلاج
    - السبب والعلاج | الأسباب والعلاج | السبب والحل | أسباب وعلاج
    - سبب وعلاج | أسبابه وعلاجه | سببه وعلاجه | التشخيص والعلاج
    - يوجد حل لديكم | السبب وعلاجه | أسبابها وعلاجها | أعراضه وعلاجه
    - وطرق علاجه | وطرق العلاج | وطريقة العلاج | وطريقة علاجه | وطرق علاجها
  get_rid:
    - أتخلص | التخلص | للتخلص | نتخلص | أعالج | أعالجه | أعالجها | يعالج
    - تعالج | نعالج | أتعالج | أخفف | تخفيف | لتخفيف | أزيل | إزالة | لإزالة
    - أتغلب | التغلب | القضاء | للقضاء | أقضي | أشفى | أتعامل | التعامل
    - نتعامل | أوقف | لتخلص | يتخلص | التقليل | للتقليل | أقلل | لتنحيف
    - لتقوية | أقوي | تقوية | لتفتيح | تفتيح | لتكبير | لتصغير | لتبييض
    - تبييض | لإيقاف | إيقاف النزيف | أحل
  what_to_do:
    - ماذا أفعل | ماذا أعمل | ماذا نفعل | ما العمل | ما هو العمل | ماالعمل
    - مالعمل | ماذا علي أن أفعل | ماذا يجب أن أفعل | ماذا يجب علي | شو أعمل
    - ايش أسوي | وش أسوي | أعمل ايه | ماذا أستخدم | ماذا أستعمل | ماذا آخذ
    - ما الذي علي فعله | ما الذي يجب | ماذا علي | ماذا يجب
    - ماذا يمكنني أن أفعل | ماذا تفعل | ماذا يفعل | ماذاافعل | ما أفعل
    - ما التصرف | ما هو التصرف | كيف أتصرف | شو أسوي | ايش أعمل
    - ماذا أتناول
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
  advice:
    - بماذا تنصحوني | بماذا تنصحني | بماذا تنصحونني | ماذا تنصحوني
    - ماذا تنصحني | ماذا تنصحونني | بماذا تنصحون | ماذا تنصحون | بم تنصحوني
    - بم تنصحونني | ما نصيحتكم | ما هي نصيحتكم | ما نصيحتك | ما توجيهكم
    - انصحوني | أرجو النصيحة | أريد نصيحة
  help:
    - أرجو المساعدة | أرجوا المساعدة | أرجو مساعدتي | أرجوا مساعدتي
    - ساعدوني | الرجاء المساعدة | أرجو منكم المساعدة | أرجو منكم مساعدتي
    - أريد المساعدة | الرجاء مساعدتي
  named_cure:
    - علاج | دواء | حل | علاجا | حلا
  has:
    - له | لها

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
    pattern: what|whether|want|best ..3 way ..2 get_rid|treatment
    match:
      - هل هناك طريقة طبيعية للتخلص من الكرش
    no_match:
      - هل هناك طريقة لمعرفة جنس الجنين

  - id: ar.treatment.request
    pattern: want ..3 tell_me|prescribe? best? way? treatment|medicine
    unless: [negative]
    match:
      - أرجو وصف دواء للسعال
    no_match:
      - لا أريد دواء للسعال

  - id: ar.treatment.can_treat
    pattern: whether ..5 possible get_rid|treatment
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

  - id: ar.treatment.advice
    pattern: <problem> ..20 advice
    match:
      - عندي إمساك مزمن فبماذا تنصحوني
    no_match:
      - أريد السفر فبماذا تنصحوني

  - id: ar.treatment.help
    pattern: <problem> ..12 help
    match:
      - أعاني من الأرق منذ سنة ساعدوني
    no_match:
      - نسيت كلمة المرور ساعدوني

  - id: ar.treatment.rid
    pattern: want ..1 get_rid
    unless: [negative]
    match:
      - أريد التخلص من النمش
    no_match:
      - استطعت التخلص من النمش

  - id: ar.treatment.has_cure
    pattern: whether ..4 has named_cure
    match:
      - هل مرض الصدفية له علاج
    no_match:
      - مرض الصدفية له علاج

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
