about: Whether an operation is needed, and how it is done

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
    - السعر | تكلفني | التكلفة ايه | بيكلف | بتكلف | هتكلف
  having:
    - عمل | أن أعمل | أن أجري | القيام | أقوم | عدم عمل | أن يخضع | إجراء
  necessary:
    - ضرورية | ضروري | لازمة | سهلة | صعبة | مؤلمة | مؤلم | يؤلم | تؤلم
  first_person:
    - أعمل | نعمل | أجري | أسوي
  calories:
    - حرارية

questions:
  - id: ar.procedure.needed
    pattern: whether ..5 needed ..3 <procedure>
    match:
      - هل أحتاج إلى عملية جراحية
    no_match:
      - هل أحتاج إلى الراحة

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
    no_match:
      - تمت عملية زراعة الأسنان

  - id: ar.procedure.cost
    pattern: how_much|what ..1 price
    unless: [calories]
    match:
      - كم تكلفة تقويم الأسنان
    no_match:
      - تكلفة التقويم عالية

  - id: ar.procedure.necessary
    pattern: whether ..1 <procedure> ..2 necessary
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
    match:
      - هل يمكن تقويم الأسنان بعد الأربعين
    no_match:
      - ركبت تقويم الأسنان

  - id: ar.procedure.cost_last
    pattern: price how_much|what_spoken
    match:
      - تركيب الضرس بيكلف كام
    no_match:
      - تركيب الضرس بيكلف كتير

answers:
  - id: ar.procedure.answer_advised
    pattern: needed|advise ..3 ( <procedure> )
    extracts: procedure
    match:
      - قد تحتاج إلى جراحة بسيطة
    no_match:
      - قد تحتاج إلى الراحة
