about: Whether and when pregnancy can happen

slots:
  situation: [state]
  problem: [disease, symptom]
  means: [drug, procedure, test]
  place: [body_part]

hypotheses:
  - "يمكن حدوث الحمل مع {problem}"
  - "فرصة الحمل في {situation}"

words:
  conceive:
    - حدوث حمل | حدوث الحمل | يحدث حمل | يحدث الحمل | يحصل حمل | حصول حمل
    - حصول الحمل | أحمل | تحمل | أنجب | الإنجاب | أكون حامل | أكون حاملا
    - تكون حامل | يكون حمل | يكون هناك حمل | سأحمل | ستحمل | لحدوث الحمل
    - لحدوث حمل | حدث حمل | يتم الحمل | يصير حمل | أستطيع الحمل
    - للحمل بتوأم | الحمل بتوأم | أني حامل | أنني حامل | يكون حملا
    - يحدث معها حمل | يصير الحمل | يحصل الحمل | حصل حمل | حدث الحمل
    - يسبب الحمل | تسبب الحمل | يسبب حمل | الحمل ممكن | تنجب | ينجب | أخلف
    - بهدف الحمل | يساعد على الحمل | تساعد على الحمل | يتم حمل | تكون حاملا
    - وجود حمل
  pregnant_now:
    - أنا حامل | هي حامل | هذا حمل | يوجد حمل | هناك حمل | زوجتي حامل
    - أعراض حمل | ممكن الحمل | يمكن الحمل | أستطيع الحمل | يمكنني الحمل
    - الممكن الحمل | في حمل | فيه حمل | ده حمل | دا حمل | يعتبر حمل
    - يبقى في حمل | كده حامل | اكو حمل
  fertile:
    - أيام التبويض | أيام الإباضة | يوم التبويض | وقت التبويض | فترة التبويض
    - موعد التبويض | فترة الإباضة | يوم الإباضة | موعد الإباضة | فرصة الحمل
    - فرص الحمل | نسبة الحمل | احتمال الحمل | احتمالات الحمل
    - احتمال حدوث الحمل | احتمالية الحمل | فترة الإخصاب | الأيام المناسبة
    - أيام الخصوبة | وقت الإباضة | يوم إباضتي | موعد إباضتي | أيام إباضتي
    - وقت نزول البويضة | التبويض | الإباضة
  upon:
    - على | إذا حدث | فتاة | خارج الرحم | يمنع | تمنع | لا تخشى | منع
  of:
    - من
  chance:
    - احتمال
  pregnancy:
    - الحمل
  dialect:
    - ممكن يكون حمل | ممكن أكون حامل | ممكن تكون حامل | ممكن يحصل حمل
    - ممكن يصير حمل | ممكن أحمل | حامل ولا لا | حمل ولا لا | حامل أم لا
    - حمل أم لا | حامل أو لا | حمل أو لا | عايزة أحمل | بدي أحمل | أبغى أحمل
    - ممكن أن يكون حمل | يعتبر ذلك حمل | يعتبر هذا حمل
  and_how:
    - وكيف | فكيف | ومتى | وكم
  wanting:
    - أريد

questions:
  - id: ar.conception.can
    pattern: whether|how|when ..6 conceive
    unless: [upon, aside]
    match:
      - هل يمكن حدوث حمل أثناء الرضاعة
    no_match:
      - هل تؤثر السمنة على الإنجاب
      - هل أسافر مع العلم أني حامل

  - id: ar.conception.now
    pattern: whether of? pregnant_now
    match:
      - تأخرت دورتي فهل أنا حامل
    no_match:
      - أنا حامل في الشهر الثاني

  - id: ar.conception.days
    pattern: what|when|how|how_much ..3 fertile
    match:
      - كيف أحسب أيام التبويض
    no_match:
      - أشعر بألم أيام التبويض

  - id: ar.conception.either
    pattern: dialect
    match:
      - البريود متأخرة ممكن أكون حامل
    no_match:
      - البريود متأخرة ومش حامل

  - id: ar.conception.days_last
    pattern: fertile ..2 when|how|how_much
    unless: [and_how]
    match:
      - عايزة أحسب أيام الإباضة ازاي
    no_match:
      - أيام الإباضة بتعبني

  - id: ar.conception.or_not
    pattern: conceive|pregnant_now ..1 or_not
    unless: [any_at_all, upon, wanting]
    match:
      - اللولب اتحرك يحصل حمل ولا لأ
    no_match:
      - مفيش في حمل ولا اي حاجة

answers:
  - id: ar.conception.answer_chance
    pattern: ( negative? possible|chance ) ..2 conceive|pregnancy
    extracts: verdict
    match:
      - نعم يمكن حدوث الحمل
    no_match:
      - تابعي مع الطبيبة
