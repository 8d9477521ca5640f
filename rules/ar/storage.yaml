about: How to keep a drug, and whether it has spoilt

slots:
  product: [drug, food]

hypotheses:
  - "يحفظ {product} في"

words:
  keep:
    - حفظ | تخزين | أخزن | يحفظ | تحفظ | أحفظه | أحفظها | حفظه | حفظها
  spoils:
    - يفسد | تفسد | فسد | يبوظ | تبوظ | صلاحية | صلاحيته | صلاحيتها
    - الصلاحية | منتهي الصلاحية
  place:
    - الثلاجة | التلاجة | البراد | حرارة الغرفة | مكان بارد | مكان جاف
  way:
    - طريقة

questions:
  - id: ar.storage.how
    pattern: how|way|whether ..2 keep ..2 <product>|place
    match:
      - كيف يحفظ الأنسولين في السفر
    no_match:
      - كيف يمكن حفظ الدروس

  - id: ar.storage.spoils
    pattern: whether|how_much|when ..4 spoils
    match:
      - هل يفسد الشراب بعد فتحه
    no_match:
      - فسد الشراب بعد فتحه

answers:
  - id: ar.storage.answer_place
    pattern: keep ..4 ( place )
    extracts: place
    match:
      - يحفظ الدواء في الثلاجة
    no_match:
      - يحفظ الدواء صحتك
