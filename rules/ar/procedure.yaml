about: Whether an operation is needed, how it is done, and what it costs

slots:
  procedure: [procedure]
  problem: [disease, symptom]
  place: [body_part]
  situation: [state]

hypotheses:
  - "يحتاج {problem} إلى {procedure}"
  - "يتم إجراء {procedure} عن طريق"

words:
  needed:
    - أحتاج | يحتاج | تحتاج | يلزم | يجب | لابد | لا بد | الضروري | ضروري
    - يستدعي | تستدعي | يتطلب | بحاجة | تنصحوني | تنصحني | تنصحونني | ينصح
    - تنصحون | هناك حاجة | حاجة | يجب علي | من داع | ينبغي | لازم | محتاج
    - محتاجة | يلزمني | يستوجب | تستوجب | يتوجب | تتطلب | داعي | يفضل
    - أعمل | أجري | تنصحيني | سأحتاج | أقوم | هيحتاج | هتحتاج | هحتاج
    - بيحتاج | بتحتاج | سيحتاج | ستحتاج | تنصح | يستحق | تستحق
  done:
    - تتم | يتم | تجرى | تكون | إجراء | تعمل | يجرى | بتتعمل | بيتعمل
  price:
    - تكلفة | تكاليف | سعر | تكلف | ثمن | كلفة | التكلفة | تكلفتها | سعرها
    - الأسعار | أسعار | تكاليفها | يكلف | تكلفته | ثمنها | التكاليف
    - السعر | تكلفني | التكلفة ايه | بيكلف | بتكلف | هتكلف | كلفته | يتكلف
    - تتكلف
  having:
    - عمل | أن أعمل | أن أجري | القيام | أقوم | عدم عمل | أن يخضع | إجراء
  necessary:
    - ضرورية | ضروري | لازمة | سهلة | صعبة | مؤلمة | مؤلم | يؤلم | تؤلم
    - بالمنظار أم | بتخدير عام | بتخدير موضعي | مكلفة | بسيطة
    - بنج كامل | بنج موضعي | ببنج | تحت التخدير | بتخدير | يصاحبه ألم
    - تحتاج تخدير | تحتاج بنج | تكلف | غالية
  first_person:
    - أعمل | نعمل | أجري | أسوي | أعملها
  calories:
    - حرارية
  not_surgery:
    - نظارات | علاج نفسي | لعلاج نفسي | حقنة
    - التبرع | بالتبرع | الحجامة | بالحجامة | لأخذ حقن
  is_it_needed:
    - أم سأحتاج | أم أحتاج | أم يحتاج | أم تحتاج | أم لابد | أو لابد
    - أم لا بد | أم يجب | أم تلزم | أم يلزم | ولا محتاج | ولا محتاجة
    - ولا لازم | أم أعمل | ولا أعمل | متى تستوجب | متى يلزم
    - متى يجب إجراء | هل تفضلون | هل ترون ضرورة | هل يصح
    - هل من الضروري | هل يمكن تجنب | هل يمكن الاستغناء عن
    - هل يمكن عدم عمل | هل لا بد من | هل يمكن تأجيل
  the_answer:
    - هو الحل | هي الحل
  what_ways:
    - ما أفضل طرق | ما هي أفضل طرق | ما هي طرق | ماهي طرق | ما هي مراحل
    - ما هي خطوات | ماهي خطوات | كيفية عمل | ما هي الطرق | ماهي الطرق
    - كيف هي | كيفية إجراء
  for_how_much:
    - بكم | بكام
  extract:
    - أقلع الضرس | أخلع الضرس | أخلعه | أقلعه | أستأصلها | أستأصله
    - أعملها جراحيا

questions:
  - id: ar.procedure.needed
    pattern: whether ..5 needed ..3 <procedure>
    unless: [not_surgery]
    match:
      - هل أحتاج إلى عملية جراحية
      - هل أحتاج إلى عملية
      - هل تحتاج حالته إلى جراحة
      - هل يلزم تدخل جراحي
      - هل تنصحوني بإجراء العملية
      - هل يستدعي الأمر عملية
      - هل لا بد من الجراحة
    no_match:
      - هل أحتاج إلى الراحة

  - id: ar.procedure.or_needed
    pattern: is_it_needed ..2 <procedure>
    match:
      - هل يلتئم وحده أم أحتاج إلى عملية
    no_match:
      - أحتاج إلى عملية

  - id: ar.procedure.possible
    pattern: whether|may possible? first_person ..1 <procedure>
    match:
      - ينفع أعمل ليزك وأنا حامل
    no_match:
      - عملت ليزك من سنة

  - id: ar.procedure.how
    pattern: how done having? ..2 <procedure>
    match:
      - كيف تتم عملية زراعة الأسنان
      - كيف تتم عملية الفتق
    no_match:
      - تمت عملية زراعة الأسنان

  - id: ar.procedure.ways
    pattern: what_ways ..1 <procedure>
    match:
      - ما هي خطوات زراعة الأسنان
    no_match:
      - ما هي طرق الدفع

  - id: ar.procedure.cost
    pattern: how_much|what|for_how_much ..1 price
    unless: [calories]
    match:
      - كم تكلفة تقويم الأسنان
      - كم تكلفة الزراعة
      - كم سعر الجلسة
      - ما هي تكاليف التقويم
      - كم تكلف العملية
    no_match:
      - تكلفة التقويم عالية

  - id: ar.procedure.necessary
    pattern: whether ..1 <procedure> ..2 necessary|the_answer
    match:
      - هل الجراحة ضرورية في حالتي
    no_match:
      - الجراحة ضرورية في حالتي

  - id: ar.procedure.either
    pattern: needed ..1 <procedure> ..3 or_else
    match:
      - الكيس محتاج عملية ولا لأ
    no_match:
      - الكيس محتاج عملية بكرة

  - id: ar.procedure.bare
    pattern: whether possible having? <procedure>
    unless: [not_surgery]
    match:
      - هل يمكن تقويم الأسنان بعد الأربعين
      - هل يمكن إجراء عملية بالمنظار
    no_match:
      - ركبت تقويم الأسنان
      - هل يمكن التبرع بالدم

  - id: ar.procedure.cost_last
    pattern: price how_much|what_spoken
    match:
      - تركيب الضرس بيكلف كام
    no_match:
      - تركيب الضرس بيكلف كتير

  - id: ar.procedure.shall_i
    pattern: whether must? extract
    match:
      - هل أخلع الضرس المكسور
    no_match:
      - خلعت الضرس أمس

  - id: ar.procedure.cost_title
    pattern: ^ greeting? price ..2 <procedure>
    match:
      - تكلفة عملية اللوز
    no_match:
      - تكلفة السفر عالية

answers:
  - id: ar.procedure.answer_advised
    pattern: needed|advise ..3 ( <procedure> )
    extracts: procedure
    match:
      - قد تحتاج إلى جراحة بسيطة
    no_match:
      - قد تحتاج إلى الراحة
