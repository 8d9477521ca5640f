about: What a test's result means

slots:
  test: [test]
  problem: [disease, state, body_part, symptom]

hypotheses:
  - "نتيجة {test} تدل على"
  - "المعدل الطبيعي لـ {test} هو"

words:
  result:
    - نتيجة | النتيجة | نتائج | النتائج | التحليل | التحاليل | تحليل
    - تحليلي | تحاليلي | التقرير | النسبة | النسب | القراءة | الأرقام
    - الفحوصات | الفحص | بالتحليل | بالنتيجة | بالنتائج | القيم | الفحوص
    - الأشعة | الرنين | العينة | الاشاعة | الإشاعات | السونار | تقرير
    - تحاليل | نتيجتي | تحليله | تحليلها | تحاليله | تحاليلها | الرسم
    - التخطيط | رسم القلب | المزرعة | الهولتر | للتحليل | للنتيجة
    - للتقرير | للنتائج | للتحاليل | بتحليل | التحليلات | القراءات
    - المعدل | نتايج | النتايج | نتجة | التحليلة | التحليلين | هالتحاليل
    - هالتحليل | الاشعات | اشاعة | أشعة | للأشعة | للاشاعة | الإيكو
    - المقطعية | المنظار | بنتيجة | فحوصات | فحوصاتي | صورة الدم
  fine:
    - طبيعي | طبيعية | سليم | سليمة | جيد | جيدة | صحيحة | دقيقة | دقيق
    - مرتفع | مرتفعة | عالية | منخفضة | مطمئنة | أكيدة | ممتاز | كويس
    - كويسة | تمام | مظبوط | مظبوطة | وحش | سلبي | سلبية | إيجابي
    - إيجابية | مطمئن | مقلقة | مقبولة | عالي | منخفض | ضعيف | ضعيفة
    - نهائية | قطعية | كافية | مضبوط | مضبوطة | زين | زينة | منيح | منيحة
    - مليح | مليحة | قليل | قليلة | ناقص | واطي | خطيرة | طبيعة
  interpret:
    - تفسير | قراءة | شرح | توضيح | رأيكم | رأيك | تعني | يعني | معنى
    - تقييم | تفسيركم | تقرأ | تفسر | اشرحوا | تشرحوا | تفسيرها | فسروا
    - إيضاح | قراءته | قراءتها | تفسيرا | شرحا | التعليق على | الاطلاع على
    - تفسيرهم | قراءتهم | قرائتها | قرائتهم | قرائة | قراية | قرأة | رأي
    - رؤية | تشوف | يشوف | تشوفوا | تشوفلي | يشرح | تشرح | يفسر | يقرأ
    - يقرء | يقرالنا | تقرالي | تعريفي | رأيكو | أخبار | تقرولي | تقروا
    - يبص على | يبص ع | تبص على | رأي حضرتك | رأي حضراتكم
  normal_level:
    - المعدل الطبيعي | النسبة الطبيعية | المستوى الطبيعي | الحجم الطبيعي
    - المعدلات الطبيعية | النسب الطبيعية | المدى الطبيعي | المعيار الطبيعي
    - الحد الطبيعي | القيمة الطبيعية
  meaning_of:
    - معنى النتيجة | معنى النتائج | معنى هذه النتيجة | معنى هذه النتائج
    - تفسير النتيجة | تفسير النتائج | تفسير هذه النتائج | تفسير التحليل
    - قراءة التحليل | شرح التقرير | أعرف النتيجة | أعرف نتيجة ايه
    - ممكن النتيجة | ممكن نتيجة | الممكن تفسيرها | ممكن تفسيرها
    - تشخيص نتيجة | تشخيص النتيجة | تشخيص التحليل
  reassure:
    - يطمني | يطمنا | تطمني | تطمنوني | طمنوني | طمني | أطمن | أطمئن
    - يقرالي | يقرا | تقرالي | يفهمني | يشرحلي | تشرحلي | تشرحولي | يوضحلي
    - يشوفلي | يفسرلي | يبصلي | طمئنوني | اقرأوا | يفسر لي | يفسرلنا
    - يقرء | يقراها | يقراه | يقرأ لي | تطمنونا | طمنونا | نطمن | يطمنونا
    - يطمن | تطمنا | شوفولي | شوفوا | اقرولي | فسرولي | اشرحولي
    - حد يفهم في | حد يفهم ف | حد بيفهم في
  holds:
    - فيه ايه | فيها ايه | فيهم ايه | فيه اي | فيها اي | فيهم اي | في ايه
    - بيقول ايه | بتقول ايه | معناه ايه | معناها ايه | معناه اي
    - فيه مشكلة | فيها مشكلة | فيه حاجة | فيها حاجة | ايه نتيجته
    - ايه نتيجتها | ف اي | ف ايه | فيها حاجا | فيهم حاجة | في حاجة ولا
    - بيقول اي | بتقول اي | معناها اي | شو فيه | شو فيها | شو في | وش فيه
    - وش فيها | ايش فيه | ايش فيها | شنو بيه | شنو بيها | شنو فيه
    - فيهاايه | فيهايه | موضح ايه | مبين ايه | تفسيره ايه | تفسيرها ايه
    - شو نتيجة | شو نتيجته
  outcome:
    - نتيجة | النتيجة | نتائج | النتائج | نتيجت
  errs:
    - يخطئ | يخطأ | تخطئ | خاطئة | كاذبة | خاطئ | كاذب
  tests:
    - اختبار | اختبارا | فحص
  written:
    - المكتوب | اللي في | اللي ف | مكتوب | الي في | الي ف | تفاصيل
  other:
    - المطلوب | المطلوبة | اللازم | اللازمة | المناسب | المناسبة | اللي
    - التي | الذي
  in_it:
    - في | ف | فيه | فيها | فيهم
  or_bad:
    - ولا وحش | ولا وحشة | ولا عالي | ولا عالية | ولا واطي | ولا ناقص
    - ولا محتاج | ولا محتاجة | ولا فيه | ولا فيها | أم مرتفع | أم مرتفعة
    - أم منخفض | أم منخفضة | أو سلبي | أم سلبي | أم سلبية | أم إيجابي
    - أم إيجابية | ولا سلبي | ولا إيجابي | أو إيجابي | أو إيجابية
    - أو سلبية | ولا مظبوط | ولا مظبوطة | ولا في مشكلة | ولا كويس
    - ولا كويسة
  to_have:
    - أعمل | نعمل | اسم | عن | ايه | اي | ما | ماهي | هل | نوع | سعر
    - تكلفة | متى | موعد | أفضل
  concerning:
    - بخصوص | بالنسبة | عن | في | ف | على
  read_it:
    - يقراها | يقراه | يقراهم | يقرالي | تقرالي | يقرالنا | قرائتهم
    - قراءتهم | قرائتها | قراءتها | يقرأ الصورة | قراءة الصورة
  wrong:
    - حاجة | شي | شيء | مشكلة | مشاكل | خلل | نقص
  what_means:
    - ماذا يعني | ماذا تعني | ما معنى | مامعنى | ما المقصود | على ماذا يدل
    - على ماذا تدل | مادا تدل | ماذا تدل | شو يعني | ايش يعني | وش يعني
  figures:
    - المعطيات | الكتابة | الأرقام | التشخيص
  that:
    - أن
  be:
    - تكون | يكون
  worrying:
    - خطرة | خطر | صالحة | مبشرة | عادية | طبيعيا | تدعو للقلق
  other_sense:
    - بعد الاطلاع | شرح عن

questions:
  - id: ar.test_results.fine
    pattern: whether ..2 result ..5 fine|worrying
    unless: [aside]
    match:
      - هل هذه النتيجة طبيعية
    no_match:
      - هل هذه الحكة طبيعية

  - id: ar.test_results.interpret
    pattern: what|which|want|may|please|someone ..4 interpret ..3 result|<test>
    unless: [was_told, other_sense]
    match:
      - أرجو تفسير نتيجة التحليل
      - ممكن حضرتك تشوف السونار ده
      - ممكن قراءة تخطيط القلب
    no_match:
      - أنتظر نتيجة التحليل
      - ممكن شرح عن تخطيط القلب

  - id: ar.test_results.level
    pattern: what|how_much normal_level
    match:
      - كم المعدل الطبيعي للسكر
    no_match:
      - السكر ضمن المعدل الطبيعي

  - id: ar.test_results.meaning
    pattern: meaning_of
    match:
      - اشرحوا لي معنى النتيجة
    no_match:
      - ظهرت النتيجة أمس

  - id: ar.test_results.what_means
    pattern: what_means this|that? be? result|figures
    match:
      - ماذا تعني هذه النتيجة
    no_match:
      - ماذا تعني هذه الكلمة

  - id: ar.test_results.means_what
    pattern: result|<test|number> ..4 what_means this ..1 $$
    match:
      - الفيريتين عندي 9 فماذا يعني ذلك
    no_match:
      - أشعر بالتعب فماذا يعني ذلك

  - id: ar.test_results.outcome
    pattern: what|may|want|please|tell_me|what_spoken outcome ..1 result|<test>
    unless: [was_told]
    match:
      - عايزة أعرف نتيجة التحليل ده
      - ممكن حد يحكيلي نتيجة الفحص
    no_match:
      - استلمت نتيجة التحليل

  - id: ar.test_results.reassure
    pattern: reassure ..4 result|<test>
    match:
      - ممكن دكتور يطمني على الأشعة
      - حد يفهم في الأشعة
    no_match:
      - الدكتور طمنها على صحتها

  - id: ar.test_results.holds
    pattern: result|<test> ..3 holds
    unless: [any_at_all, was_told]
    match:
      - الرنين ده فيه ايه
    no_match:
      - الرنين كان امبارح
      - التحليل طلع فيه مشكلة

  - id: ar.test_results.either
    pattern: result|<test> ..5 fine ..1 or_not|or_bad
    unless: [any_at_all]
    match:
      - التحليل ده كويس ولا وحش
      - الهيموجلوبين عندي مظبوط ولا لأ
    no_match:
      - التحليل طلع كويس

  - id: ar.test_results.value
    pattern: whether ..2 <test> ..4 fine
    match:
      - هل مخزون المبيض 2 ضعيف
    no_match:
      - مخزون المبيض عندي ضعيف

  - id: ar.test_results.errs
    pattern: whether ..6 errs ..1 tests|result|<test>
    match:
      - هل يمكن أن يخطئ اختبار الحمل
    no_match:
      - يمكن أن يخطئ اختبار الحمل

  - id: ar.test_results.written
    pattern: which|tell_me written ..2 result
    match:
      - ايه المكتوب بخصوص السونار
    no_match:
      - ده المكتوب في التقرير

  - id: ar.test_results.bare
    pattern: may|want ..2 tell_me ..1 result
    unless: [other, to_have]
    match:
      - ممكن توضيح الرنين بتاعي
    no_match:
      - ممكن أعرف التحليل المطلوب
      - ممكن أعرف أعمل تحليل ايه

  - id: ar.test_results.outcome_please
    pattern: outcome? result|<test> this_spoken please|which $$
    unless: [any_at_all]
    match:
      - نتيجة السونار ده لو سمحتم
    no_match:
      - نتيجة السونار بكرة

  - id: ar.test_results.outcome_alone
    pattern: ^ outcome result|<test>? this_spoken? $
    match:
      - نتائج المزرعة
    no_match:
      - نتائج المزرعة لم تظهر

  - id: ar.test_results.inside
    pattern: tell_me result|<test>? this_spoken? in_it which
    unless: [any_at_all]
    match:
      - عاوزة أفهم التقرير ده في اي
      - حد يقولي فيهم ايه
    no_match:
      - عايز أعرف في اي وقت أحلل

  - id: ar.test_results.anything
    pattern: tell_me this_spoken? holds
    unless: [any_at_all]
    match:
      - ممكن أعرف فيها مشكلة
    no_match:
      - الشغلانة فيها مشكلة

  - id: ar.test_results.number_fine
    pattern: result|<test> ..8 this_spoken fine $$
    match:
      - الهيموجلوبين 11 كده كويس
      - الفحوصات دي سليمة
    no_match:
      - الهيموجلوبين كان كويس

  - id: ar.test_results.about
    pattern: tell_me concerning result|outcome this_spoken|result
    match:
      - حد يفيدني بخصوص التحليل ده
    no_match:
      - حد يفيدني بخصوص الدوا ده

  - id: ar.test_results.reassure_last
    pattern: result ..8 someone|may|want reassure
    match:
      - أشعة ركبتي ياريت حد يطمني
    no_match:
      - ركبتي بتوجعني ياريت حد يطمني

  - id: ar.test_results.read_it
    pattern: may|someone|want ..1 read_it
    match:
      - ياريت حد يقراهم
    no_match:
      - ما بعرف أقراهم

  - id: ar.test_results.anything_wrong
    pattern: whether there_is wrong ..3 in_it result
    match:
      - هل فيه مشكلة في التقرير
    no_match:
      - هل فيه مشكلة في السفر

answers:
  - id: ar.test_results.answer_verdict
    pattern: result|<test> ..3 ( fine )
    extracts: verdict
    match:
      - نتيجة التحليل طبيعية
    no_match:
      - أعد التحليل بعد شهر
