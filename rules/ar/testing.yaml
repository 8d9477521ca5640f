about: Which test to have, and when

slots:
  test: [test]
  problem: [disease, symptom, state, body_part]

hypotheses:
  - "يتم تشخيص {problem} عن طريق"
  - "يجرى {test} بعد"

words:
  tests:
    - التحاليل | الفحوصات | الفحوص | التحليل | الفحص | تحليل | فحص
    - تحاليل | فحوصات | اختبار | الأشعة | أشعة | الاختبارات | الاختبار
    - طرق المسح | طرق التشخيص | طرق الكشف | بتحاليل | بفحوصات | بفحص
    - اسم الفحص | اسم التحليل | فحصات | الفحصات | التحليلات | أدوات فحص
    - الإشاعات | اشاعة | الاشاعة | للفحص | للتحليل | لتحليل | لفحص
    - الاشعات | أشعات | فحوص
  doing:
    - أعمل | عمل | أجري | إجراء | أقوم | أسوي | أعيد | إعادة | يظهر | يكشف
    - يبين | بإجراء | لإجراء | بعمل | القيام | تكرار | نقوم | نعمل | نجري
  diagnosed:
    - تشخيص | الكشف عن | اكتشاف | يشخص | بتشخيص | تشخيصه | تشخيصها | فحص
    - الكشف | أكشف | نكتشف | نحدد | تحديد | نشخص | أشخص | يكتشف
  kind:
    - نوع
  by_doing:
    - بعمل | بإجراء
  shows:
    - يظهر في | يبان في | يكشف | تكشف | تظهر في | يتبين في | تبين في
    - يظهرفي | يظهر بالتحليل | يظهر بالسونار | يظهر بالأشعة | يبان | يكتشف
    - يظهر الحمل | سيظهر الحمل | سيظهر من خلال | تظهر من خلال
    - يظهر من خلال | يمكن اكتشاف | يمكن اكتشافه | ممكن معرفة الحمل
    - يمكن معرفة الحمل
  joined:
    - تحاليل ايه | تحليل ايه | فحوصات ايه | أشعة ايه | ايه التحاليل
    - اي التحاليل | ايه التحليل | ايه الفحوصات | أحلل ايه | مانوع التحاليل
    - ماالتحاليل | مالتحاليل | ماالفحوصات | مالفحوصات
    - التحاليل المطلوبة ايه | أي الفحوصات | كيف أفحص | كيف أطمئن أن
    - كيف أطمئن على | ما هو اسم التحليل | ما هو اسم هذا التحليل
    - ماهو اسم فحص | ما هو اسم فحص | من تحاليل للتأكد | هل يجب أن أحلل
    - هل أحلل | هل أقوم بفحوص | هل أقوم بفحص | هل أقوم بتحليل
  needed:
    - أحتاج | يحتاج | تحتاج | يلزم | يلزمني | حاجة | بحاجة | تنصحوني
    - تنصحني
  holds:
    - دي | ده | دا | فيها | فيه | أستفسر عن | استفسار عن | أسأل عن
  the_tests:
    - التحاليل | التحليل | الفحوصات | الفحص | الفحوص | الأشعة | الاشعات
    - الإشاعات | الاشاعة | الاختبارات
  called_for:
    - المطلوب | المطلوبة | اللازم | اللازمة | المناسب | المناسبة
    - الضرورية
  asks_to_read:
    - ممكن أعرف التحليل | ممكن أعرف التحاليل | ممكن أعرف تحليل
    - ممكن أعرف الأشعة | ممكن نعرف التحليل | عايز أعرف التحليل
    - عايزة أعرف التحليل | عايز أعرف التحاليل | عايزة أعرف التحاليل
    - محتاج أعرف التحاليل | محتاجة أعرف التحاليل | محتاج أعرف التحليل
    - محتاجة أعرف التحليل
  did:
    - عملت | أجريت | سويت | دي | هذه
  named:
    - اسمه | اسمها | نوعه
  which_one:
    - أنهي | انهو | اسم | ايه | شنو | وش
  negative_verb:
    - لم | ما | مش
  doing_now:
    - أعمل | نعمل | أعيد | أسوي | أكرر
  a_thing:
    - في حاجة | فيه حاجة
  asks_to_define:
    - ما هو تحليل | ماهو تحليل | ما هو اختبار | ماهو اختبار | ما هو فحص | ماهو فحص
  from_it:
    - من التحليل | من التحاليل | من الأشعة | من الاشاعة
  done_to:
    - عملية | لعملية
  fertile:
    - موعد | أيام | يوم
  required:
    - مطلوب | مطلوبة | ضروري | ضرورية | لازم
  missed:
    - لا يظهر | لم يظهر

questions:
  - id: ar.testing.which
    pattern: what best|kind? tests
    unless: [holds, asks_to_read, asks_to_define]
    match:
      - ما هي الفحوصات اللازمة قبل الزواج
    no_match:
      - ما هو تحليل الفيريتين
      - عملت الفحوصات قبل الزواج
      - ممكن أعرف التحليل طالع كويس

  - id: ar.testing.when
    pattern: when|whether ..4 doing ..1 tests|<test>
    unless: [done_to, missed]
    match:
      - متى أعمل تحليل الحمل
    no_match:
      - متى أعمل الرياضة

  - id: ar.testing.exists
    pattern: whether there_is there_is? tests
    unless: [from_it]
    match:
      - هل يوجد تحليل يكشف الحساسية
    no_match:
      - هل يوجد دواء للحساسية

  - id: ar.testing.how
    pattern: how ..2 diagnosed
    unless: [fertile]
    match:
      - كيف يتم تشخيص الربو
    no_match:
      - تم تشخيص الربو عندي

  - id: ar.testing.shows
    pattern: whether ..5 shows
    unless: [that_which, negative]
    match:
      - هل المنظار يكشف قرحة المعدة
    no_match:
      - المنظار يكشف القرحة

  - id: ar.testing.joined
    pattern: joined
    match:
      - أعمل تحاليل ايه للأنيميا
    no_match:
      - عملت تحاليل للأنيميا

  - id: ar.testing.needed
    pattern: whether ..2 needed ..2 tests|<test>
    unless: [a_thing, done_to]
    match:
      - هل أحتاج إلى رنين مغناطيسي
    no_match:
      - أحتاج إلى رنين مغناطيسي
      - هل فيه حاجة في التحليل

  - id: ar.testing.required
    pattern: tests|<test> ..2 required or_not
    match:
      - المنظار ضروري ولا لأ
    no_match:
      - المنظار ضروري في حالتي

  - id: ar.testing.spoken
    pattern: which the_tests called_for|that_which
    match:
      - اي الفحوصات اللي أعملها للدوخة
    no_match:
      - دي الفحوصات اللي عملتها

  - id: ar.testing.called_for
    pattern: may|want ..4 the_tests called_for
    unless: [did]
    match:
      - ممكن حد يكتبلي الفحوصات اللازمة
    no_match:
      - ممكن تشوف عملت الفحوصات اللازمة

  - id: ar.testing.do_which
    pattern: doing tests|<test> named? which
    unless: [any_at_all]
    match:
      - أعمل اشاعة ايه للركبة
    no_match:
      - عملت اشاعة للركبة

  - id: ar.testing.which_one
    pattern: doing|tell_me which_one tests
    match:
      - أعمل أنهي فحص للكبد
    no_match:
      - عملت آخر فحص للكبد

  - id: ar.testing.or_not
    pattern: doing_now tests|<test> ..2 or_else
    unless: [negative_verb]
    match:
      - أعيد التحليل تاني ولا أستنى
    no_match:
      - لم أعمل تحليل ولا أشعة

answers:
  - id: ar.testing.answer_named
    pattern: advise|doing|by_doing ..3 ( <test> )
    extracts: test
    match:
      - أنصحك بعمل تخطيط القلب
    no_match:
      - أنصحك بالراحة
