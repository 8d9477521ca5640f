about: How dangerous something is, and who is at risk

slots:
  problem: [disease, symptom, procedure, drug, state]
  place: [body_part]

hypotheses:
  - "من مضاعفات {problem}"
  - "{problem} ليس خطيرا"

words:
  dangerous:
    - خطير | خطيرة | خطر | خطرة | خطورة | خطرا | خطيرا | مميت | قاتل
    - مخاطر | مضاعفات | خطيرين | خطرين | الوفاة | أخطار | مخطر | سامة
    - الخطيرة | حالتي بسيطة | الحالة بسيطة | مميتة
  dangers:
    - خطورة | خطورته | خطورتها | مخاطر | المخاطر | مخاطره | مخاطرها
    - مضاعفات | المضاعفات | مضاعفاته | مضاعفاتها | خطر | الخطورة | عواقب
    - أخطار
  risk_factor:
    - خطر الإصابة | عوامل الخطر
  joined:
    - خطر ولا | خطير ولا | خطيرة ولا | خطير أم | خطيرة أم | فيه خطورة
    - في خطورة | فيها خطورة | ماخطورة | مامخاطر | ده خطر | دا خطر
    - ده خطير | دا خطير | مامضاعفاتها | مامضاعفاته | مامضاعفات
    - عوامل الخطر | عوامل الخطورة | الفئة العمرية المعرضة
    - من هم الأكثر عرضة | من الأكثر عرضة | نسبة احتمال الإصابة
  none:
    - ما | مفيش | ليس | مش | بدون
  catches:
    - يصاب | تصاب | أصاب | يصيب | تصيب | الإصابة | إصابتي | للإصابة | معرض
    - معرضة | سأصاب | إصابة | يصابوا | أتصاب | أكثر عرضة | الأكثر عرضة
    - عرضة | معرضين | معرضون | يصيبني | احتمالية أن يصاب | احتمال أن يصاب
    - المتوقع أن يصاب
  chance:
    - فرص | فرصة | احتمال | احتمالية | احتمالات | نسبة
  after:
    - بعد | حصول | دواء | من غير | بدون | بلا | دون | منع مضاعفات
    - ظهور مضاعفات | جانبية خطيرة | مضار خطيرة | أضرار خطيرة | للتخفيف
    - لتقليل
  having:
    - تؤثر | يؤثر | تسبب | يسبب | بعد | سبب | يعني | هذا الإصابة | يدل
  without:
    - بدون | دون | تحدث | يحدث | توجد | هناك

questions:
  - id: ar.risk.dangerous
    pattern: whether ..8 dangerous
    unless: [after, aside, the_unborn]
    match:
      - هل كيس المبيض خطير
    no_match:
      - قال الطبيب إنه غير خطير
      - هل يمكن منع مضاعفات السكري

  - id: ar.risk.what
    pattern: what|what_spoken|how_much ..1 dangers
    unless: [risk_factor, without, there_is_no]
    match:
      - ما هي مضاعفات السكري
    no_match:
      - قال الجراح ما في خطورة
      - عندي مضاعفات السكري

  - id: ar.risk.title
    pattern: ^ greeting? dangers ..1 <problem>
    match:
      - مضاعفات السكري على المدى البعيد
    no_match:
      - ظهرت مضاعفات السكري

  - id: ar.risk.joined
    pattern: joined
    unless: [none]
    match:
      - الكيس ده خطر ولا لأ
    no_match:
      - قال ما في خطورة

  - id: ar.risk.who
    pattern: whether possible? ..2 catches
    unless: [having]
    match:
      - هل يمكن أن يصاب الطفل بالنقرس
    no_match:
      - يصاب الكبار بالنقرس

  - id: ar.risk.chance
    pattern: what chance catches
    match:
      - ما هي فرص الإصابة بالسكري
    no_match:
      - فرص الإصابة بالسكري قليلة

  - id: ar.risk.or_not
    pattern: dangerous ..2 or_not
    unless: [any_at_all]
    match:
      - المنظار فيه مخاطر ولا لأ
    no_match:
      - مفيش خطورة ولا اي حاجة

answers:
  - id: ar.risk.answer_listed
    pattern: dangers ..5 ( <disease|symptom> )
    extracts: complication
    match:
      - من مضاعفاته الفشل الكلوي
    no_match:
      - ليس له مضاعفات
