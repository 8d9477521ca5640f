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
    - اسم التحليل
  doing:
    - أعمل | عمل | أجري | إجراء | أقوم | أسوي | أعيد | إعادة | يظهر | يكشف
    - يبين | بإجراء | لإجراء | بعمل | القيام | تكرار
  diagnosed:
    - تشخيص | الكشف عن | اكتشاف | يشخص | بتشخيص | تشخيصه | تشخيصها | فحص
    - الكشف | أكشف | نكتشف
  kind:
    - نوع
  is_done:
    - يتم
  by_doing:
    - بعمل | بإجراء
  shows:
    - يظهر في | يبان في | يكشف | تكشف

questions:
  - id: ar.testing.which
    pattern: what best|kind? tests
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

answers:
  - id: ar.testing.answer_named
    pattern: advise|doing|by_doing ..3 ( <test> )
    extracts: test
    match:
      - أنصحك بعمل تخطيط القلب
    no_match:
      - أنصحك بالراحة
