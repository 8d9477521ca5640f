about: Whether one thing causes or affects another

slots:
  factor: [disease, drug, state, procedure, food, symptom, test]
  place: [body_part]

hypotheses:
  - "يؤثر {factor} على"
  - "لا علاقة لـ {factor} بذلك"

words:
  affects:
    - يؤثر | تؤثر | يأثر | تأثر | سيؤثر | ستؤثر | يوثر | توثر | بيأثر
    - تأثير | تأثيرا | أثر | سيأثر | ستأثر | يؤثران | بيؤثر | بتأثر
    - تأثيرات | يتأثر | تتأثر
  causes:
    - يسبب | تسبب | يؤدي | تؤدي | يتسبب | تتسبب | سيسبب | يمنع | تمنع | يزيد
    - تزيد | يرفع | ترفع | يضعف | تضعف | يؤخر | تؤخر | يسببان | يقلل | تقلل
    - يوقف | يجعل | تجعل | يغير | يزداد
  link:
    - علاقة | العلاقة | علاقته | علاقتها | دخل | دور | ارتباط | صلة | مرتبط
    - مرتبطة | يرتبط | ترتبط | متعلق
  intimate:
    - العلاقة الزوجية | العلاقة الجنسية | علاقة جنسية | العلاقة الحميمة
    - ممارسة العلاقة
  effect:
    - تأثير | تأثيره | تأثيرها | أثر | التأثير | تأثيرات | آثار | أثرها
    - أثره | الآثار المترتبة
  brings:
    - يسبب | تسبب | علاقة
  joined:
    - ماتأثير | ماعلاقة | ماأثر | كيف يؤثر | كيف تؤثر
  side:
    - جانبية | الجانبية | الجانبي | جانبي
  a_remedy:
    - هناك دواء | يوجد دواء | هناك علاج | يوجد علاج | هناك مستحضر
    - هناك طريقة

questions:
  - id: ar.effect.affects
    pattern: whether ..9 affects
    unless: [side, a_remedy]
    match:
      - هل تؤثر الدوالي على الإنجاب
    no_match:
      - الدوالي تؤثر على نومي
      - هل له تأثيرات جانبية

  - id: ar.effect.causes
    pattern: whether ..8 causes
    unless: [a_remedy]
    match:
      - هل نقص الحديد يسبب تساقط الشعر
    no_match:
      - نقص الحديد يسبب لي التعب
      - هل يوجد دواء يمنع التساقط

  - id: ar.effect.link
    pattern: whether|what ..6 link
    unless: [intimate]
    match:
      - هل للقولون علاقة بضيق التنفس
    no_match:
      - هل العلاقة الزوجية متعبة

  - id: ar.effect.what
    pattern: what|how_much effect
    unless: [side]
    match:
      - ما تأثير السهر على الذاكرة
    no_match:
      - للسهر تأثير على ذاكرتي

  - id: ar.effect.joined
    pattern: joined
    match:
      - كيف يؤثر السهر على الذاكرة
    no_match:
      - السهر يؤثر على الذاكرة

answers:
  - id: ar.effect.answer_verdict
    pattern: ( negative? affects|brings ) ..3 <factor|place>
    extracts: verdict
    match:
      - الدوالي لا تؤثر على الانتصاب
    no_match:
      - الدوالي شائعة
