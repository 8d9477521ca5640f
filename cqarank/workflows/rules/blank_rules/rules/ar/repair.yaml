# An example to replace. The file's name is the type, and its slots name your term categories.
about: How to mend something

slots:
  product: [product]

words:
  how:
    - كيف | ازاي
  mend:
    - أصلح | إصلاح | تصليح

questions:
  - id: ar.repair.how
    pattern: how ..3 mend ..2 <product>
    match:
      - كيف أصلح الطابعة
    no_match:
      - تم إصلاح الطابعة
