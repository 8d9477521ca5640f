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
    - العوامل | سببو | سببب | الأسباب وراء | المسببة
  what_cause:
    - ماسبب | ماأسباب | ماالسبب | مالسبب | مالأسباب | ماالأسباب | ماسببه
    - ماسببها | ماأسبابه | ماأسبابها | ماتفسير | ماهوسبب | ماهوالسبب
    - ما الذي يسبب | من ماذا | مم ينتج | مسبب هذا | ماهيأسباب | من ايه
    - من ايش | ما الذي يزيد من | ما الذي يؤدي | ما الذي سبب | ما الذي يجعل
    - مالذي يسبب | ماذا يسبب | عوامل الخطر | ماهر سبب | اي السبب | اي سببه
    - اي سببها | بسبب ماذا | من شنو | من شو | من وش | ده من اي | دا من اي
    - دي من اي | اي الأسباب | مما ينتج | عن ماذا ينتج | ناتج عن ماذا
    - ما الذي يسببه | ما الذي يسببها | ما الذي أدى | ماهوسببه | ما الداعي
    - من أين يأتي | من أين تأتي | كيف يحدث | كيف تحدث | كيف ينشأ
    - كيف تتكون | كيف يتكون | ممكن السبب | ممكن يكون سبب | ممكن يكون السبب
    - ممكن يكون بسبب | ممكن تكون السبب | ممكن تكون بسبب | ولا بسبب
    - أم بسبب | ممكن الأسباب | ممكن سبب | أعرف الأسباب وراء | أعرف ليه
    - عارف ليه | عارفة ليه | ليه بحس | ليه بيجيلي | بيحصل ليه | ليه كده
    - ليه كدا | أعرف اي سبب | يقولي اي سبب | كيف حدث | ممكن اي سبب
    - واي سبب
  to_me:
    - لي | له | لها | لنا
  why:
    - لماذا | ليش | لمادا | علاش | لماذ | عشان ايه | لويش | علاه | شعجب
  main_causes:
    - أسباب | الأسباب | السبب | أسبابه | أسبابها
  the_cause:
    - السبب | بسب
  result_noise:
    - نتيجة
  a_cause:
    - سبب
  is_cause:
    - هو السبب | هي السبب | سبب في | السبب في | سببا في | سبب ذلك
    - سبب هذا | سبب رئيسي | تكون سبب | يكون سبب | تكون السبب | يكون السبب
    - هو سبب | هي سبب | سبب من | من أسباب | سببا | هو المسبب | هي المسبب
    - سبب لده | سبب لذلك | سبب لهذا | هم السبب | سبب ف | السبب ف
  unknown:
    - لا أعرف | لا أعلم | لا أدري | ما أعرف | ما أدري | مش عارف | مش عارفة
    - لاأعرف | لاأعلم | ماأعرف | معرفش | مش فاهم | مش فاهمة | مو عارف
    - مو عارفة | مدري | ما بعرف | أجهل
  origin:
    - نفسي | نفسية | عضوي | عضوية
  the_matter:
    - الأمر | الألم | الحالة | الأعراض | المشكلة | العرض | الوجع
  used:
    - يستخدم | تستخدم | يستعمل | تستعمل | يوصف
  could_be:
    - يمكن أن يكون | يمكن أن تكون | قد يكون | قد تكون | ممكن يكون | يكون
  any_cause:
    - هناك سبب | يوجد سبب | من سبب | له سبب | لها سبب | هناك تفسير
    - من تفسير | هناك أسباب | في سبب | فيه سبب | ف سبب | ليه سبب
    - ليها سبب | لي سبب | ليه أسباب | ليها أسباب | في تفسير | فيه تفسير
    - له تفسير | له أسباب | لها أسباب
  from:
    - من | نتيجة
  its_cause:
    - السبب | سببه | سببها | سببو | سببهم | الأسباب | أسبابه | أسبابها
    - تفسيره | تفسيرها | بسبب
  without:
    - بدون | دون | من غير | بلا | مفيش | يوجد | هناك | يجد | يجدوا | أجد
  the_medicine:
    - الدواء | الدوا | العلاج | الحبوب | البرشام | الحقنة | التطعيم
  effect_of:
    - أثر | تأثير
  comes:
    - بييجي | بيجي | بتيجي | يجي | تجي | بيحصل | بتحصل | بيطلع | بتطلع
    - بيظهر | بتظهر | يكون | تكون | ناتج | ناتجة | عارف | عارفة | ده | دا
    - دي
  from_what:
    - من اي | من ماذا | عن ايه | عن اي
  why_spoken:
    - ليه
  brings_on:
    - بيسبب | يسبب | بيخلي | يخلي | بيعمل كده | يعمل كده | مسبب | بيجيب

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
    unless: [any_at_all]
    match:
      - عندي دوخة كل صباح مالسبب
    no_match:
      - لا أشكو من أية أعراض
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
    pattern: want|may ..4 tell_me ..1 cause
    match:
      - أريد أن أعرف سبب الحكة
      - ممكن حد يفهمني ايه أسباب الرعشة
    no_match:
      - لا أعرف سبب الحكة

  - id: ar.cause.due_to
    pattern: whether ..4 because_of|the_cause
    unless: [result_noise]
    match:
      - هل هذا الصداع بسبب الجيوب الأنفية
    no_match:
      - هل نتيجة الفحص سليمة
      - هل تنصحون بخلع ضرس العقل الآن بسبب الألم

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
    pattern: whether this? any_cause
    match:
      - هل هناك سبب لتأخر الدورة
      - هل ده ليه سبب
    no_match:
      - هناك سبب لكل شيء

  - id: ar.cause.from
    pattern: whether this the_matter|may|<symptom>? this_spoken? from effect_of? <disease|drug|state|procedure|food>|the_medicine
    match:
      - هل هذا الألم من القولون العصبي
      - هل دي ممكن من الدوا
    no_match:
      - هل هذا من حقي

  - id: ar.cause.result
    pattern: whether ..2 <symptom|disease> result_noise <state|drug|disease|procedure>
    match:
      - هل الصداع نتيجة السهر
    no_match:
      - هل نتيجة التحليل سليمة

  - id: ar.cause.spoken
    pattern: what_spoken could_be? cause
    unless: [without, to_me]
    match:
      - رجلي بتورم شنو سببها
    no_match:
      - أدوخ بدون أية أسباب

  - id: ar.cause.cause_is_what
    pattern: its_cause this_spoken? which
    unless: [any_at_all]
    match:
      - النهجان ده بسبب اي
    no_match:
      - بتعب بسبب اي مجهود

  - id: ar.cause.from_or_not
    pattern: because_of|is_cause|the_cause ..3 or_not
    unless: [any_at_all, result_noise]
    match:
      - الصداع بسبب النظارة ولا لأ
    no_match:
      - الصداع بسبب النظارة

  - id: ar.cause.heading
    pattern: greeting|please main_causes|a_cause
    match:
      - مساء الخير أسباب رعشة الجفن
    no_match:
      - مساء الخير عندي رعشة في الجفن

  - id: ar.cause.which
    pattern: ^^ which could_be? cause
    match:
      - اي يكون السبب في الدوخة
    no_match:
      - أدوخ بدون اي سبب

  - id: ar.cause.from_what
    pattern: comes from_what
    unless: [any_at_all]
    match:
      - الكلف بيطلع من اي
    no_match:
      - الرشح بيجي من اي حاجة

  - id: ar.cause.why_spoken
    pattern: ^^ why_spoken <place>|comes
    match:
      - ليه رجلي بتنمل بالليل
    no_match:
      - الدوا ده ليه طعم مر

  - id: ar.cause.why_last
    pattern: comes why_spoken $$
    match:
      - الدوخة بتحصل ليه
    no_match:
      - الدكتور كتب ليه

  - id: ar.cause.what_brings
    pattern: what_spoken that_which may? brings_on
    match:
      - ايه اللي بيجيب الحصوات
    no_match:
      - الملح هو اللي بيجيب الحصوات

  - id: ar.cause.one_or_other
    pattern: could_be|this_spoken from <disease|drug|state|procedure|food|test> or_else
    match:
      - الصداع ده من الأنيميا ولا من النظر
    no_match:
      - الصداع ده من الأنيميا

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
