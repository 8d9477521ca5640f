about: Why something happens

slots:
  problem: [disease, symptom]
  place: [body_part]
  situation: [state, drug, procedure, test]

hypotheses:
  - "سبب {problem} هو"
  - "يحدث {problem} بسبب"
  - "ينتج {problem} في {place} عن"

words:
  cause:
    - سبب | أسباب | السبب | الأسباب | أسبابه | أسبابها | سببه | سببها
    - مسببات | المسبب | المسببات | تفسير | التفسير | تفسيركم | تفسيرك
    - تفسيره | مصدر | السسبب | لسبب | الاسباب المحتملة | مسبب | السسب
    - السبب في | المسبب له | تفسيرها | تفسير ذلك | سببهم | الاسباب التي
    - العوامل
  what_cause:
    - ماسبب | ماأسباب | ماالسبب | مالسبب | مالأسباب | ماالأسباب | ماسببه
    - ماسببها | ماأسبابه | ماأسبابها | ماتفسير | ايه السبب | ايه سبب
    - ايه أسباب | ماهوسبب | ماهوالسبب | ما الذي يسبب | من ماذا | مم ينتج
    - مسبب هذا | ماهيا أسباب | ماهيأسباب | من ايه | من ايش | السبب ايه
    - ما الذي يزيد من | ما الذي يؤدي | ما الذي سبب | ما الذي يجعل
    - مالذي يسبب | ماذا يسبب | عوامل الخطر | ما هي العوامل | ماهي العوامل
    - ماهر سبب | اي السبب | اي سببه | اي سببها | ايه سببه | ايه سببها
    - سببه ايه | سببها ايه | سببه اي | سببها اي | السبب اي | بسبب ايه
    - بسبب ايش | بسبب ماذا | من شنو | من شو | من وش | ده من اي | دا من اي
    - دي من اي | ايه الأسباب | اي الأسباب | مما ينتج | عن ماذا ينتج
    - ناتج عن ماذا | ما الذي يسببه | ما الذي يسببها | ما الذي أدى | ماهوسببه
    - ما الداعي | من أين يأتي | من أين تأتي | كيف يحدث | كيف تحدث | كيف ينشأ
    - كيف تتكون | كيف يتكون | ممكن السبب | ممكن يكون سبب | ممكن يكون السبب
    - ممكن يكون بسبب | ممكن تكون السبب | ممكن تكون بسبب | ولا بسبب | أم بسبب
    - ممكن الأسباب | ممكن سبب | أعرف الأسباب وراء | أعرف ليه | عارف ليه
    - عارفة ليه | ليه بيحصل | ليه بحس | ليه بيجيلي | بيحصل ليه | ليه كده
    - ليه كدا | أعرف اي سبب | يقولي اي سبب | كيف حدث
  to_me:
    - لي | له | لها | لنا
  why:
    - لماذا | ليش | لمادا | علاش | لماذ
  main_causes:
    - أسباب | الأسباب | السبب | أسبابه | أسبابها
  the_cause:
    - السبب | بسب
  result_noise:
    - نتيجة
  a_cause:
    - سبب
  is_cause:
    - هو السبب | هي السبب | سبب في | السبب في | سببا في | سبب ذلك | سبب هذا
    - سبب رئيسي | تكون سبب | يكون سبب | تكون السبب | يكون السبب | هو سبب
    - هي سبب | سبب من | من أسباب | سببا | هو المسبب | هي المسبب
  unknown:
    - لا أعرف | لا أعلم | لا أدري | ما أعرف | ما أدري | مش عارف | مش عارفة
    - لاأعرف | لاأعلم | ماأعرف | معرفش | مش فاهم | مش فاهمة | مو عارف
    - مو عارفة | مدري | ما بعرف | أجهل
  origin:
    - نفسي | نفسية | عضوي | عضوية
  the_matter:
    - الأمر | الألم | الحالة | الأعراض | المشكلة
  used:
    - يستخدم | تستخدم | يستعمل | تستعمل | يوصف
  could_be:
    - يمكن أن يكون | يمكن أن تكون | قد يكون | قد تكون | ممكن يكون | يكون
  any_cause:
    - هناك سبب | يوجد سبب | من سبب | له سبب | لها سبب | هناك تفسير
    - من تفسير | هناك أسباب
  from:
    - من | نتيجة

questions:
  - id: ar.cause.what
    pattern: what best? cause
    unless: [to_me]
    match:
      - ما هي أسباب الصداع المتكرر
    no_match:
      - وهذا ما سبب لي الأرق

  - id: ar.cause.joined
    pattern: what_cause
    match:
      - عندي دوخة كل صباح مالسبب
    no_match:
      - عندي دوخة بسبب السهر

  - id: ar.cause.why
    pattern: why
    unless: [used]
    match:
      - لماذا يتساقط شعري في الشتاء
    no_match:
      - يتساقط شعري في الشتاء
      - لماذا يستخدم هذا الدواء

  - id: ar.cause.request
    pattern: want ..3 tell_me cause
    match:
      - أريد أن أعرف سبب الحكة
    no_match:
      - لا أعرف سبب الحكة

  - id: ar.cause.due_to
    pattern: whether ..6 because_of|the_cause
    unless: [result_noise]
    match:
      - هل هذا الصداع بسبب الجيوب الأنفية
    no_match:
      - هل نتيجة الفحص سليمة

  - id: ar.cause.title
    pattern: ^ main_causes|a_cause
    match:
      - أسباب طنين الأذن
    no_match:
      - راجعت الطبيب لعدة أسباب

  - id: ar.cause.suspect
    pattern: whether ..8 is_cause
    match:
      - هل من الممكن أن يكون الحشو سببا في الصداع
    no_match:
      - الحشو هو السبب

  - id: ar.cause.unknown
    pattern: unknown cause
    match:
      - عندي طفح ولا أعرف السبب
    no_match:
      - عندي طفح وأعرف السبب

  - id: ar.cause.origin
    pattern: whether this? the_matter? origin
    match:
      - هل هذا الألم نفسي أم عضوي
    no_match:
      - هل أراجع طبيبا نفسيا

  - id: ar.cause.could_be
    pattern: what_can could_be cause
    match:
      - ماذا يمكن أن يكون سبب الدوخة
    no_match:
      - قد يكون سبب الدوخة السهر

  - id: ar.cause.any
    pattern: whether any_cause
    match:
      - هل هناك سبب لتأخر الدورة
    no_match:
      - هناك سبب لكل شيء

  - id: ar.cause.from
    pattern: whether this the_matter|<symptom>? from <disease|drug|state|procedure|food>
    match:
      - هل هذا الألم من القولون العصبي
    no_match:
      - هل هذا من حقي

  - id: ar.cause.result
    pattern: whether ..2 <symptom|disease> result_noise <state|drug|disease|procedure>
    match:
      - هل الصداع نتيجة السهر
    no_match:
      - هل نتيجة التحليل سليمة

answers:
  - id: ar.cause.answer_due_to
    pattern: because_of ..3 ( <disease|symptom|state|drug> )
    extracts: cause
    match:
      - قد يكون الصداع بسبب فقر الدم
    no_match:
      - الصداع شائع

  - id: ar.cause.answer_listed
    pattern: main_causes ..6 ( <disease|symptom|state> )
    extracts: cause
    match:
      - من أسباب الدوخة انخفاض الضغط
    no_match:
      - الدوخة لا تقلق
