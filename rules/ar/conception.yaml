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
  pregnant_now:
    - أنا حامل | هي حامل | هذا حمل | يوجد حمل | هناك حمل | زوجتي حامل
    - أعراض حمل | ممكن الحمل | يمكن الحمل | أستطيع الحمل | يمكنني الحمل
    - الممكن الحمل
  fertile:
    - أيام التبويض | أيام الإباضة | يوم التبويض | وقت التبويض | فترة التبويض
    - موعد التبويض | فترة الإباضة | يوم الإباضة | موعد الإباضة | فرصة الحمل
    - فرص الحمل | نسبة الحمل | احتمال الحمل | احتمالات الحمل
    - احتمال حدوث الحمل | احتمالية الحمل | فترة الإخصاب | الأيام المناسبة
    - أيام الخصوبة | وقت الإباضة
  upon:
    - على | إذا حدث | فتاة | خارج الرحم
  of:
    - من
  chance:
    - احتمال
  pregnancy:
    - الحمل

questions:
  - id: ar.conception.can
    pattern: whether|how|when ..4 conceive
    unless: [upon]
    match:
      - هل يمكن حدوث حمل أثناء الرضاعة
    no_match:
      - هل تؤثر السمنة على الإنجاب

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

answers:
  - id: ar.conception.answer_chance
    pattern: ( negative? possible|chance ) ..2 conceive|pregnancy
    extracts: verdict
    match:
      - نعم يمكن حدوث الحمل
    no_match:
      - تابعي مع الطبيبة
