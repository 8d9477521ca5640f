about: Which doctor to see, or where to go

slots:
  problem: [disease, symptom, procedure, test]
  place: [body_part]

hypotheses:
  - "راجع طبيبا مختصا في {problem}"
  - "الطبيب الذي يعالج {problem} هو"

words:
  doctor:
    - طبيب | الطبيب | دكتور | الدكتور | تخصص | التخصص | مستشفى | مركز
    - أخصائي | عيادة | للطبيب | لطبيب | طبيبا | طبيبة | الطبيبة | دكتورة
    - لمستشفى | للمستشفى | للدكتور | لدكتور
  visit:
    - أراجع | مراجعة | أذهب | الذهاب | زيارة | استشارة | أستشير | التوجه
    - أتوجه | للتوجه | أزور | أروح | أعرض | أعرضه | زيارت
  where:
    - أين أجد | أين يمكن | أين يمكنني | أين أذهب | أين يوجد | أين توجد
    - وين ألاقي | لمن أذهب | إلى من أذهب
  who_is:
    - من هو | إلى أي | عند أي
  see:
    - راجع | راجعي | بمراجعة

questions:
  - id: ar.provider.which
    pattern: what|who_is best? doctor
    match:
      - ما هو التخصص الذي يعالج الدوخة
    no_match:
      - قال الطبيب إنها دوخة

  - id: ar.provider.visit
    pattern: whether ..4 visit ..2 doctor
    match:
      - هل يجب أن أراجع الطبيب
    no_match:
      - سوف أراجع الطبيب

  - id: ar.provider.where
    pattern: where
    match:
      - أين أجد مركزا لعلاج التوحد
    no_match:
      - لم أجد مركزا قريبا

answers:
  - id: ar.provider.answer_refer
    pattern: visit|see ( doctor ..1 <body_part> )
    extracts: specialist
    match:
      - عليك مراجعة طبيب العيون
    no_match:
      - عليك بغسل العيون
