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
    - الأشعة | الرنين | العينة
  fine:
    - طبيعي | طبيعية | سليم | سليمة | جيد | جيدة | صحيحة | دقيقة | دقيق
    - مرتفع | مرتفعة | عالية | منخفضة | مطمئنة | أكيدة | ممتاز
  interpret:
    - تفسير | قراءة | شرح | توضيح | رأيكم | رأيك | تعني | يعني | معنى
    - تقييم | تفسيركم | تقرأ | تفسر | اشرحوا | تشرحوا | تفسيرها | فسروا
    - إيضاح
  normal_level:
    - المعدل الطبيعي | النسبة الطبيعية | المستوى الطبيعي | الحجم الطبيعي
    - المعدلات الطبيعية | النسب الطبيعية | المدى الطبيعي | المعيار الطبيعي
    - الحد الطبيعي | القيمة الطبيعية
  meaning_of:
    - معنى النتيجة | معنى النتائج | معنى هذه النتيجة | معنى هذه النتائج
    - تفسير النتيجة | تفسير النتائج | تفسير هذه النتائج | تفسير التحليل
    - قراءة التحليل | شرح التقرير

questions:
  - id: ar.test_results.fine
    pattern: whether this? result ..4 fine
    match:
      - هل هذه النتيجة طبيعية
    no_match:
      - هل هذه الحكة طبيعية

  - id: ar.test_results.interpret
    pattern: what|want ..3 interpret ..2 result
    match:
      - أرجو تفسير نتيجة التحليل
    no_match:
      - أنتظر نتيجة التحليل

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

answers:
  - id: ar.test_results.answer_verdict
    pattern: result|<test> ..3 ( fine )
    extracts: verdict
    match:
      - نتيجة التحليل طبيعية
    no_match:
      - أعد التحليل بعد شهر
