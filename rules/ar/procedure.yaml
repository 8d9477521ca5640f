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
    - تنصحون | هناك حاجة | حاجة | يجب علي | من داع | ينبغي | لازم
  done:
    - تتم | يتم | تجرى | تكون
  price:
    - تكلفة | تكاليف | سعر | تكلف | ثمن | كلفة | التكلفة | تكلفتها | سعرها
  having:
    - إجراء | عمل | أن أعمل | أن أجري
  necessary:
    - ضرورية | ضروري | لازمة | سهلة | صعبة | مؤلمة | مؤلم | يؤلم | تؤلم
  wish:
    - أريد أن أجري | أريد أن أقوم | أريد إجراء | أريد عمل | أريد أن أعمل
    - أرغب في إجراء | أود إجراء

questions:
  - id: ar.procedure.needed
    pattern: whether ..3 needed ..3 <procedure>
    match:
      - هل أحتاج إلى عملية جراحية
    no_match:
      - هل أحتاج إلى الراحة

  - id: ar.procedure.possible
    pattern: whether possible having? <procedure>
    match:
      - هل يمكن إجراء الليزك في عمري
    no_match:
      - أجريت الليزك في الصيف

  - id: ar.procedure.how
    pattern: how done ..1 <procedure>
    match:
      - كيف تتم عملية زراعة الأسنان
    no_match:
      - تمت عملية زراعة الأسنان

  - id: ar.procedure.cost
    pattern: how_much|what ..1 price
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

  - id: ar.procedure.wish
    pattern: wish ..1 <procedure>
    unless: [negative]
    match:
      - أريد إجراء عملية الليزك
    no_match:
      - تم إجراء عملية الليزك

answers:
  - id: ar.procedure.answer_advised
    pattern: needed|advise ..3 ( <procedure> )
    extracts: procedure
    match:
      - قد تحتاج إلى جراحة بسيطة
    no_match:
      - قد تحتاج إلى الراحة
