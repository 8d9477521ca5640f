about: Whether drugs can be taken together

slots:
  drug: [drug, food]
  problem: [disease]

hypotheses:
  - "يتعارض {drug} مع"
  - "يمكن تناول {drug} مع"

words:
  clash:
    - تعارض | يتعارض | تتعارض | تداخل | يتداخل | تتداخل | يتفاعل | تتفاعل
    - تضارب | التعارض | تفاعل | تفاعلات | تداخلات | بيتعارض | يتعارضان
    - تتعارضان | الجمع بين | أجمع بين
  together:
    - مع | مع بعض | معا | سويا | في نفس الوقت
  knowing:
    - مع العلم | مع أن | مع أني
  exists:
    - يوجد | مانع من
  other_sense:
    - تداخل جراحي | تضارب في | لا يتعارض | تفاعل الطفل | يتفاعل معنا
  together_too:
    - أستخدمهم مع بعض | آخذهم مع بعض | آخدهم مع بعض | تناولهما معا
    - أخذهما معا | استخدامهما معا
    - تناولهم معا | أخذهم معا | استخدامهم معا | استعمالهما معا
    - الجمع بينهما | أجمع بينهما | تناولها معا

questions:
  - id: ar.interaction.clash
    pattern: whether ..7 clash|together_too
    unless: [other_sense]
    match:
      - هل يتعارض الأسبرين مع دواء الضغط
      - هل يمكن أخذهما معا
      - هل يتعارض مع دواء الضغط
      - هل هناك تعارض بين الدواءين
      - هل تتعارض الأعشاب مع المميع
      - هل يمكن الجمع بين المسكنين
    no_match:
      - هل الأسبرين يرفع الضغط
      - هل يوجد علاج بلا تداخل جراحي

  - id: ar.interaction.together
    pattern: whether|may ..3 <drug> ..2 together ..2 <drug>
    unless: [knowing]
    match:
      - هل يمكن أخذ البنادول مع البروفين
    no_match:
      - هل يمكن أخذ البنادول مع الماء

answers:
  - id: ar.interaction.answer_verdict
    pattern: ( negative? exists? clash )
    extracts: verdict
    match:
      - لا يوجد تعارض بين الدواءين
    no_match:
      - خذ الدواء بعد الأكل
