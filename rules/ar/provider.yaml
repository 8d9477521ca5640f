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
    - لمستشفى | للمستشفى | للدكتور | لدكتور | لأخصائي | اختصاصي | استشاري
    - مستشفيات | مراكز | أطباء | دكاترة | الأخصائي | القسم | لدكتورة
    - لطبيبة | الطوارئ | للطوارئ | المستشفى | جراح | الاختصاص | قسم
    - التخصصات | اختصاص | لقسم | لتخصص | الدكتورة | للدكتورة | للطبيبة
  visit:
    - أراجع | مراجعة | أذهب | الذهاب | زيارة | استشارة | أستشير | التوجه
    - أتوجه | للتوجه | أزور | أروح | أعرض | أعرضه | زيارت | نروح | أكشف
    - نكشف | للذهاب | لمراجعة | لزيارة | بمراجعة | بالذهاب | بزيارة
    - عرضه على | عرضها على | أعرضها | اكشفله | أكشفلها | نكشفله | نكشفلها
    - أوديه | أوديها | أتابع | هكشف | أحجز | بروح | نمشي | أتعالج | نوديه
    - نوديها
  where:
    - أين أجد | أين يمكن | أين يمكنني | أين أذهب | أين يوجد | أين توجد
    - وين ألاقي | لمن أذهب | إلى من أذهب | أروح فين | نروح فين | أكشف فين
    - أروح لمين | أكشف عند مين | أروح وين | وين أروح | وين أراجع
    - نروح بيه فين | نروح بيها فين | تخصص ايه | تخصص اي | أي تخصص
    - ايه التخصص | اي التخصص | أنهي تخصص | أنهي دكتور | لدكتور ايه
    - دكتور ايه | لدكتور اي | أي طبيب أراجع | لأي طبيب | لأي دكتور
    - لأي تخصص | إلى أين أذهب | إلى من أتوجه | من أراجع | أين أعالج
    - أين أتعالج | أين تجرى | تبع تخصص | أتابع مع مين | أفضل دولة
    - أفضل مستشفى | أفضل مركز | هل يوجد مكان | يرشحلي دكتور | دلونا على
    - لأي قسم | ايه التخصصات | أين يباع | أين أجده | وين ألقى | فين ألاقي
    - هل فيه مكان | هل في مكان | مين أفضل دكتور | مين أحسن دكتور
    - مين أشطر دكتور
  who_is:
    - من هو | إلى أي | عند أي
  see:
    - راجع | راجعي | بمراجعة
  name:
    - اسم | ترشيح | عنوان | تدلوني على | دلوني على | تدلني على | ترشحولي
    - أفضل | أحسن | أشطر
  must_i:
    - لازم | المفروض | محتاج | محتاجة | ضروري
  go:
    - أكشف | نكشف | أراجع
  specialty:
    - عظام | باطنة | باطنية | جلدية | مخ وأعصاب | مخ و أعصاب | أعصاب | نسا
    - نساء | نسائية | قلب | صدر | صدرية | عيون | رمد | أنف وأذن | مسالك
    - جراحة | أوعية دموية | غدد | أطفال | نفسي | جهاز هضمي | مناعة
    - روماتيزم
  at:
    - عند | في | ف | ل | على | لها | له | مع
  any_doctor:
    - اي دكتور | اي طبيب | اي مستشفى
  went:
    - رحت | روحت | كشفت | ذهبت
  to_whom:
    - لمين | عند مين | مع مين | لمن | لمنو | عند من | عند شكون | فين | وين
  a_doctor:
    - دكتور | دكتورة | لدكتور | تخصص | قسم

questions:
  - id: ar.provider.which
    pattern: what|who_is best? doctor
    match:
      - ما هو التخصص الذي يعالج الدوخة
    no_match:
      - قال الطبيب إنها دوخة

  - id: ar.provider.visit
    pattern: whether ..6 visit ..2 doctor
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

  - id: ar.provider.name
    pattern: want|may|what ..2 name doctor
    match:
      - أريد اسم مستشفى متخصص في العيون
    no_match:
      - نسيت اسم مستشفى العيون

  - id: ar.provider.exists
    pattern: whether there_is doctor
    match:
      - هل يوجد مركز لعلاج التوحد
    no_match:
      - يوجد مركز قريب مني

  - id: ar.provider.either
    pattern: must_i visit? go|doctor ..2 or_else
    match:
      - لازم أكشف ولا أستنى
      - الجرح محتاج دكتور ولا يلم لوحده
    no_match:
      - لازم أكشف بكرة

  - id: ar.provider.go_which
    pattern: visit at? doctor? doctor? which
    unless: [any_at_all, any_doctor]
    match:
      - ودني بتصفر أكشف في قسم اي
    no_match:
      - ما قدرت أروح اي مكان

  - id: ar.provider.which_of_two
    pattern: visit|doctor ..2 specialty ..1 or_else specialty|doctor|which
    unless: [went]
    match:
      - للتنميل أروح باطنة ولا أعصاب
    no_match:
      - رحت لدكتور باطنة ولا فايدة

  - id: ar.provider.specialty
    pattern: whether ..4 visit specialty
    match:
      - هل لازم أكشف مسالك
    no_match:
      - هكشف مسالك بكرة

  - id: ar.provider.or_go
    pattern: or_else must_i? visit doctor|specialty
    match:
      - أستنى كام يوم ولا أروح المستشفى
    no_match:
      - لا أقدر أمشي ولا أقدر أروح المستشفى

  - id: ar.provider.which_doctor
    pattern: visit doctor ..1 what_spoken $$
    match:
      - أروح لدكتور اختصاصه ايه
    no_match:
      - هروح لدكتور بكرة

  - id: ar.provider.whom
    pattern: to_whom must? visit
    match:
      - لوجع الفك عند مين بروح
    no_match:
      - رحت عند الدكتور

  - id: ar.provider.whom_last
    pattern: visit at? to_whom
    match:
      - الولد تعبان أوديه فين
    no_match:
      - هوديه المستشفى

  - id: ar.provider.doctor_which
    pattern: a_doctor which $$
    match:
      - الحالة دي تبع دكتور اي
    no_match:
      - ما قال الدكتور اي كلمة

answers:
  - id: ar.provider.answer_refer
    pattern: visit|see ( doctor ..1 <body_part> )
    extracts: specialist
    match:
      - عليك مراجعة طبيب العيون
    no_match:
      - عليك بغسل العيون
