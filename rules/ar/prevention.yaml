about: How to avoid something

slots:
  problem: [disease, symptom, state]
  place: [body_part]

hypotheses:
  - "للوقاية من {problem} يجب"
  - "يمكن تجنب {problem} عن طريق"

words:
  prevent:
    - الوقاية | للوقاية | أتجنب | تجنب | لتجنب | تفادي | لتفادي | أتفادى
    - أحمي | حماية | أحافظ | المحافظة | للمحافظة | الحفاظ | للحفاظ
    - الاحتياطات | أقي | منع حدوث | أمنع | لمنع حدوث | نتجنب | أتقي
    - تجنبه | تجنبها | للحماية | الحماية | لحماية | نقي | نحمي | يتجنب
    - لتلافي | تلافي | منع عودة | منع تكرار | لمنع تكرار | أتلافى | وقاية
    - أتجنبها | أتجنبه | نتجنبها
  ways:
    - طرق
  stop:
    - منع
  birth_control:
    - لمنع الحمل | لتنظيم النسل | لتحديد النسل | وسيلة منع | وسيلة لمنع
    - لاجتناب الحمل | لتجنب الحمل | أضمن عدم الحمل | أمنع الحمل
    - مانع حمل مناسب | أفضل مانع | موانع الحمل | غير حبوب منع الحمل
    - غير اللولب | وسائل منع الحمل | طرق منع الحمل | طريقة تجنب الحمل
    - في منع الحمل | المانع المناسب | لتأخير الحمل | لتأجيل الحمل
    - وسيلة آمنة لمنع الحمل | حبوب منع الحمل الأحسن
    - حبوب منع الحمل المناسبة | حبوب منع حمل مناسبة | مانع حمل آخر
    - مانعا آخر | وسيلة مناسبة لمنع
  sunscreen:
    - واقي
  harms:
    - تسبب | يسبب | تؤثر | يؤثر | أضرار | تضر | لها | استخدام | أستخدم
    - استعمال | العلاج
  ward_off:
    - تفاديه | تفاديها | باجتنابه | اجتنابه | أمنعه | أمنعها | لعدم عودته
    - لعدم عودتها | لعدم تكراره | لعدم تكرارها | لمنع الإجهاض | لتجنبه
    - لتجنبها | لتفاديه
  prevention_of:
    - الوقاية | للوقاية
  from:
    - من

questions:
  - id: ar.prevention.how
    pattern: how ..3 prevent|ward_off
    match:
      - كيف أحافظ على أسناني
      - كيف الوقاية من الحصوات
      - كيفية الوقاية منه
      - كيف أتجنب عودته
      - كيف يمكن تجنب التشققات
      - كيف أحافظ على نظري
      - كيف يمكن الحفاظ على المفاصل
      - كيف أحمي أطفالي
    no_match:
      - أحافظ على أسناني دائما

  - id: ar.prevention.what
    pattern: what|ways ..3 prevent|ward_off
    unless: [sunscreen]
    match:
      - ما هي طرق الوقاية من الإنفلونزا
      - ما السبيل لعدم تكرارها
      - ما طرق الوقاية من العدوى
      - ما الاحتياطات اللازمة
    no_match:
      - الوقاية خير من العلاج
      - ما هو واقي الشمس المناسب

  - id: ar.prevention.can
    pattern: what_can|whether ..6 prevent
    match:
      - هل يمكن الوقاية من الحصى
    no_match:
      - الوقاية خير من العلاج

  - id: ar.prevention.stop
    pattern: whether|how possible stop ..1 <disease>
    match:
      - هل يمكن منع السكري
    no_match:
      - هل يمكن منع الحمل

  - id: ar.prevention.contraception
    pattern: what_really|how|want|best|whether ..4 birth_control
    unless: [harms]
    match:
      - ما هي أنسب وسيلة لمنع الحمل
      - ما هي طرق منع الحمل المتاحة
    no_match:
      - ركبت لولبا لمنع الحمل
      - هل وسائل منع الحمل تسبب العقم

  - id: ar.prevention.title
    pattern: ^ greeting? prevention_of ..2 <problem>|from
    match:
      - الوقاية من هشاشة العظام
    no_match:
      - الوقاية لم تنفع

answers:
  - id: ar.prevention.answer_means
    pattern: prevent ..6 ( <drug|food|state> )
    extracts: measure
    match:
      - للوقاية عليك بممارسة الرياضة
    no_match:
      - الوقاية ممكنة
