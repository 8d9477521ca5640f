about: Which test to have, and when

slots:
  test: [test]
  problem: [disease, symptom, state, body_part]

hypotheses:
  - "يتم تشخيص {problem} عن طريق"
  - "يجرى {test} بعد"

words:
  tests:
    - التحاليل | الفحوصات | الفحوص | التحليل | الفحص | تحليل | فحص | تحاليل
    - فحوصات | اختبار | الأشعة | أشعة | الاختبارات | الاختبار | طرق المسح
    - طرق التشخيص | طرق الكشف | بتحاليل | بفحوصات | بفحص | اسم الفحص
    - اسم التحليل | فحصات | الفحصات | التحليلات | أدوات فحص | الإشاعات
    - اشاعة | الاشاعة | للفحص | للتحليل | لتحليل | لفحص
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
  joined:
    - تحاليل ايه | تحليل ايه | فحوصات ايه | أشعة ايه | ايه التحاليل
    - اي التحاليل | ايه التحليل | ايه الفحوصات | أحلل ايه | مانوع التحاليل
    - ماالتحاليل | مالتحاليل | ماالفحوصات | مالفحوصات
    - التحاليل المطلوبة ايه | أي الفحوصات | كيف أطمئن | كيف أفحص
  needed:
    - أحتاج | يحتاج | تحتاج | يلزم | يلزمني | حاجة | بحاجة | تنصحوني
    - تنصحني
  holds:
    - دي | ده | دا | فيها | فيه | أستفسر عن | استفسار عن | أسأل عن

questions:
  - id: ar.testing.which
    pattern: what best|kind? tests
    unless: [holds]
    match:
      - ما هي الفحوصات اللازمة قبل الزواج
    no_match:
      - عملت الفحوصات قبل الزواج

  - id: ar.testing.when
    pattern: when|whether ..4 doing ..1 tests|<test>
    match:
      - متى أعمل تحليل الحمل
    no_match:
      - متى أعمل الرياضة

  - id: ar.testing.exists
    pattern: whether there_is there_is? tests
    match:
      - هل يوجد تحليل يكشف الحساسية
    no_match:
      - هل يوجد دواء للحساسية

  - id: ar.testing.how
    pattern: how ..2 diagnosed
    match:
      - كيف يتم تشخيص الربو
    no_match:
      - تم تشخيص الربو عندي

  - id: ar.testing.shows
    pattern: whether ..5 shows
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
    match:
      - هل أحتاج إلى رنين مغناطيسي
    no_match:
      - أحتاج إلى رنين مغناطيسي

  - id: ar.testing.can_tell
    pattern: whether possible diagnosed <problem>
    match:
      - هل يمكن تشخيص التوحد في الكبر
    no_match:
      - تم تشخيص التوحد في الكبر

answers:
  - id: ar.testing.answer_named
    pattern: advise|doing|by_doing ..3 ( <test> )
    extracts: test
    match:
      - أنصحك بعمل تخطيط القلب
    no_match:
      - أنصحك بالراحة
