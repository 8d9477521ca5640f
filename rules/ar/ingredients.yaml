about: What a drug or a food contains

slots:
  product: [drug, food]

hypotheses:
  - "يحتوي {product} على"

words:
  contains:
    - يحتوي | تحتوي | يحوي | تحوي | بيحتوي | خالي من | خال من | خالية من
  parts:
    - مكونات | مكوناته | مكوناتها | المكونات | تركيبة | تركيبته | محتويات
    - المادة الفعالة

questions:
  - id: ar.ingredients.what
    pattern: what parts
    match:
      - ما هي مكونات هذا الشراب
      - ما مكونات هذا الشراب
    no_match:
      - قرأت مكونات هذا الشراب

  - id: ar.ingredients.contains
    pattern: whether ..4 contains
    match:
      - هل هذا المرهم يحتوي على كورتيزون
      - هل يحتوي على كورتيزون
      - هل تحتوي الحبوب على هرمونات
    no_match:
      - هذا المرهم يحتوي على كورتيزون

answers:
  - id: ar.ingredients.answer_contains
    pattern: contains ..2 ( <product> )
    extracts: ingredient
    match:
      - الشراب يحتوي على الباراسيتامول
    no_match:
      - الشراب لا يحتوي على الباراسيتامول
