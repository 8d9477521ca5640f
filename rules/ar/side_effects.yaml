about: The harms of a drug, a procedure or a habit

slots:
  means: [drug, procedure, food, state, test]
  effect: [symptom, disease]
  place: [body_part]

hypotheses:
  - "من الآثار الجانبية لـ {means}"
  - "قد يسبب {means}"

words:
  side_effects:
    - آثار جانبية | الآثار الجانبية | أعراض جانبية | الأعراض الجانبية
    - آثاره الجانبية | آثارها الجانبية | أعراضه الجانبية | أعراضها الجانبية
    - تأثيرات جانبية | التأثيرات الجانبية | مضاعفات جانبية | تأثير جانبي
    - أثر جانبي | آثار سلبية | الآثار السلبية | تأثيراته الجانبية
    - المضاعفات الجانبية | اثاره السلبية | التأثير الجانبي | الأثر الجانبي
  harms:
    - أضرار | الأضرار | أضراره | أضرارها | ضرر | الضرر | ضرره | ضررها
    - مضار | مضاره | مضارها | سلبيات | مساوئ | أضرارا | ضررا | السلبيات
    - ضرار | مضرات | سلبياته | سلبياتها | عيوبه | عيوبها
  harmful:
    - مضر | مضرة | ضار | ضارة | يضر | تضر | يضرني | تضرني | آمن | آمنة
    - يؤذي | تؤذي | مؤذي | مؤذية | يضره | يضرها | تضره | مضره بالصحة
    - بيضر | بتضر | سيضر | أمان | الآمن | بيأذي | هيضر | هتضر | حيضرني
    - هيضرني | سيضرني | ستضر | تضرها | يؤذيه | مضارا
  joined:
    - ماأضرار | ماأضراره | ماضرر | ليه أضرار | ليها أضرار | ليه ضرر
    - أضراره ايه | أضرارها ايه | فيه ضرر ولا | مضر ولا | مضر أم | مضرة ولا
    - مضرة أم | بتضر ولا | بيضر ولا | أضرار ولا لا | أضرار أم لا
    - جانبية ولا لا | جانبية أم لا | جانبية أو لا | هل له آثار سيئة
    - هل لها آثار سيئة | ماأضرارها | ماأضرارهم | ماضرره | ماسلبيات
    - مامضار
  free_of:
    - بدون | دون | بلا | من غير | ليس لها أي | ليس له أي | قليل الأعراض
    - لأن له | لأن لها | ما في | ما فيه | ما عندي | ما صار | ما ظهرت
    - ليس له | ليس لها | ليست له | ما أقرأ | ما قرأت
  # These ask for something safe, not about its harms.
  is_safe_one:
    - فترة أمان | طرق آمنة | طريقة آمنة | مسكن آمن | دواء آمن | علاج آمن

questions:
  - id: ar.side_effects.side
    pattern: what|whether ..10 side_effects
    unless: [free_of]
    match:
      - هل لهذا الدواء آثار جانبية
    no_match:
      - أخذته وما في أعراض جانبية
      - تركت الدواء لأن له آثار جانبية
      - ما هو أفضل منوم بدون آثار جانبية

  - id: ar.side_effects.what
    pattern: what|what_spoken ..2 harms
    unless: [free_of]
    match:
      - ما هي أضرار الكورتيزون
    no_match:
      - الكورتيزون له أضرار

  - id: ar.side_effects.any
    pattern: whether ..12 harms
    unless: [free_of, aside, the_unborn]
    match:
      - هل لحبوب منع الحمل أضرار
    no_match:
      - هل حبوب منع الحمل غالية
      - هل الكريم مفيد وليس له أضرار

  - id: ar.side_effects.harmful
    pattern: whether ..14 harmful
    unless: [is_safe_one, aside, the_unborn]
    match:
      - هل شرب القهوة يوميا مضر
    no_match:
      - شرب القهوة يوميا مضر
      - هل توجد طريقة آمنة للتنحيف

  - id: ar.side_effects.title
    pattern: ^ greeting? harms|side_effects
    match:
      - أضرار التدخين على الرئة
    no_match:
      - لم ألاحظ أي أضرار

  - id: ar.side_effects.joined
    pattern: joined
    match:
      - البرشام ده ليه أضرار
    no_match:
      - البرشام ده ليه طعم مر

answers:
  - id: ar.side_effects.answer_listed
    pattern: side_effects|harms ..6 ( <effect> )
    extracts: effect
    match:
      - من آثاره الجانبية الغثيان
    no_match:
      - ليس له آثار جانبية تذكر
