about: What is safe in pregnancy and breastfeeding

slots:
  means: [drug, food, procedure, test, disease]
  situation: [state, symptom]

hypotheses:
  - "{means} آمن أثناء الحمل"
  - "يؤثر {means} على الجنين"

words:
  during:
    - أثناء الحمل | خلال الحمل | في الحمل | فترة الحمل | وقت الحمل | للحامل
    - للحوامل | للمرأة الحامل | وأنا حامل | أثناء الرضاعة | خلال الرضاعة
    - مع الرضاعة | فترة الرضاعة | للمرضع | للمرضعة | مع الحمل | بالحمل
    - في فترة الحمل | للمرضعات | أثناء فترة الحمل | وأنا أرضع | وأنا برضع
    - في الرضاعة | وهي حامل
  harm:
    - يؤثر | تؤثر | يأثر | تأثر | سيؤثر | تأثير | تأثيره | تأثيرها | أثر
    - خطر | خطورة | ضرر | أضرار | يضر | تضر | مضر | مضرة | آمن | آمنة
    - ضار | ضارة | يضره | أمان | هيأثر | بيأثر | مسموح | ممنوع
  baby:
    - الجنين | جنيني | بالجنين | للجنين | الحامل | بالحامل | الرضيع
    - بالرضيع | الرضاعة | حملي
    - حليب الأم | بحليب الأم | الطفل الرضيع
  has_spoken:
    - ليه | ليها | كده في | كدا في
  harm_variants:
    - يوثر | توثر | ستؤثر | خطرة | خطير | خطرا | مخاطر | تأثيرات | بتأثر
    - هتأثر
    - يشوه | تشوه | تشوهات
  later:
    - في المستقبل | مستقبلا

questions:
  - id: ar.pregnancy_safety.allowed
    pattern: whether possible ..6 during
    match:
      - هل يمكن صبغ الشعر أثناء الحمل
    no_match:
      - هل يمكن صبغ الشعر بالحناء

  - id: ar.pregnancy_safety.safe
    pattern: whether ..6 harm ..4 during
    unless: [later]
    match:
      - هل البنادول آمن للحامل
    no_match:
      - هل البنادول آمن للأطفال
      - هل تؤثر النحافة في الحمل مستقبلا

  - id: ar.pregnancy_safety.baby
    pattern: whether|what|may ..11 harm|harm_variants ..4 baby
    unless: [later]
    match:
      - هل تؤثر الأشعة على الجنين
      - هل يؤثر ذلك على الجنين
      - هل هناك خطر على الجنين
      - هل الأشعة تضر الجنين
      - هل له تأثير على الرضيع
    no_match:
      - هل تؤثر الأشعة على العين
      - هل يؤثر الإجهاض على حملي في المستقبل

  - id: ar.pregnancy_safety.during
    pattern: whether ..6 during ..5 harm
    match:
      - هل صبغ الشعر أثناء الحمل مضر
    no_match:
      - صبغت شعري أثناء الحمل

  - id: ar.pregnancy_safety.dialect
    pattern: may ..3 <drug> ..2 during
    match:
      - ينفع آخد بنادول مع الرضاعة
    no_match:
      - أخدت بنادول مع الرضاعة

  - id: ar.pregnancy_safety.harm_spoken
    pattern: has_spoken harm ..4 baby
    unless: [there_is_no]
    match:
      - البنج ليه تأثير على الجنين
    no_match:
      - البنج مش ليه تأثير على الجنين

answers:
  - id: ar.pregnancy_safety.answer_verdict
    pattern: ( negative? harm ) ..4 during|baby
    extracts: verdict
    match:
      - هذا الدواء لا يؤثر على الجنين
    no_match:
      - هذا الدواء متوفر
