about: What the asker has

slots:
  complaint: [symptom, disease]
  place: [body_part]
  situation: [state, test, drug, procedure]

hypotheses:
  - "قد يدل {complaint} على"
  - "{complaint} في {place} من علامات"

words:
  diagnosis:
    - تشخيص | التشخيص | تشخيصكم | تشخيصك | تشخيصها | حالتي | مشكلتي | مرضي
    - المشكلة | الذي أعاني | الذي عندي | هذا المرض | هذه الحالة
    - هذه الأعراض | هذا الألم | هذه الحبوب | طبيعة | تشخيصي | مشكلتها
    - مشكلته | حالته | حالتها | وضعي | هذا الدم | هذه الظاهرة
    - هذه الإفرازات | هذه البقع | هذه الكتلة | هذا الورم | المرض الذي
    - الأمراض المحتملة
  have_i:
    - أنا مصاب | أنا مصابة | أنا مريض | أنا مريضة | أعاني من | عندي | لدي
    - هو مصاب | هي مصابة | أكون مصابا | أكون مصابة | أكون مصاب | يعاني من
    - تعاني من | أني مصاب | أني مصابة | أنني مصاب | أنني مصابة | أنا أعاني
    - أنا عندي | أصبت | يوجد لدي | يوجد عندي | يكون عندي | يكون لدي
    - ابني مصاب | ابني يعاني | طفلي مصاب | طفلي يعاني | ابنتي مصابة
  points:
    - يدل | تدل | دليل | دليلا | علامة | مؤشر | يشير | تشير | يعني | تعني
    - دلالة | إشارة | مؤشرا | دلالات
  is_be:
    - يكون | تكون | أعراض | بداية | مرض | يعتبر | تعتبر
  that:
    - أن
  this_result:
    - النتيجة | التحليل
  to_be:
    - أن يكون | أن تكون
  likely:
    - غالبا | على الأغلب | الأرجح | قد يكون | قد تكون | ربما | تعاني من
    - تعانين من | لديك | عندك
  these_signs:
    - هذه أعراض | هذه الأعراض أعراض | هي أعراض | هذي أعراض
  or:
    - أم | أو
  what_could:
    - ماذا يمكن أن يكون | ماذا يمكن أن تكون | ماذا يكون | ماذا قد يكون
    - ماذا ممكن يكون | مما أعاني | ماذا أعاني | ماذا لدي | ماذا عندي
    - على ماذا يدل | على ماذا تدل | علام يدل | على ما يدل | على ما تدل
    - إلى ماذا يشير | إلى ماذا تشير | أرجو التشخيص | أريد تشخيص | أرجو تشخيص
    - الرجاء تشخيص | ما الذي يحدث لي | ما الذي أعاني
  reason:
    - السبب | سبب | أسباب
  being:
    - يكون | تكون

questions:
  - id: ar.diagnosis.what
    pattern: what diagnosis
    match:
      - ما تشخيص هذه الحالة
    no_match:
      - تم تشخيص هذه الحالة

  - id: ar.diagnosis.have_i
    pattern: whether possible? that? have_i
    match:
      - هل أنا مصاب بالقولون العصبي
    no_match:
      - أنا مصاب بالقولون العصبي

  - id: ar.diagnosis.points
    pattern: whether ..5 points
    unless: [this_result]
    match:
      - هل هذا الألم يدل على مرض في القلب
    no_match:
      - هذا الألم يدل على التعب

  - id: ar.diagnosis.is_it
    pattern: whether possible? to_be? this is_be? <disease>
    match:
      - هل هذه بواسير أم لا
    no_match:
      - هل البواسير تؤلم

  - id: ar.diagnosis.signs_of
    pattern: whether these_signs
    match:
      - هل هذه أعراض مرض ما
    no_match:
      - هذه أعراض قديمة

  - id: ar.diagnosis.bare
    pattern: whether <disease> or
    match:
      - ظهرت كتلة في رقبتي هل سرطان أم لا
    no_match:
      - هل السرطان وراثي

  - id: ar.diagnosis.could_be
    pattern: what_could
    unless: [reason]
    match:
      - عندي كتلة في الرقبة ماذا يمكن أن تكون
    no_match:
      - يمكن أن تكون كتلة

  - id: ar.diagnosis.might_be
    pattern: whether possible? that? being this? <disease>
    match:
      - هل يمكن أن يكون التهاب الزائدة
    no_match:
      - يمكن أن يكون التهاب الزائدة

answers:
  - id: ar.diagnosis.answer_likely
    pattern: likely|points ..3 ( <disease> )
    extracts: condition
    match:
      - على الأغلب لديك التهاب اللوزتين
    no_match:
      - عليك بالراحة
