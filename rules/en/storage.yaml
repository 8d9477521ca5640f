about: How to keep a drug, and whether it has spoilt

slots:
  product: [drug, food]

hypotheses:
  - "{product} should be kept"

words:
  keep:
    - store | stored | storage | storing | refrigerate | refrigerated | refrigeration
    - dispose | disposal
  spoils:
    - expire | expires | expired | expiration | expiry | shelf life | go bad | spoil
  place:
    - fridge | refrigerator | room temperature | dry place
  shop:
    - a store | the store | drug store | food store | grocery store | disposal methods
    - expiration of the period

questions:
  - id: en.storage.how
    pattern: whether|what|"how"|"where" ..7 keep|spoils
    unless: [statement, shop]
    match:
      - How should insulin be stored?
      - Can I take expired aspirin?
    no_match:
      - Can I buy it at the drug store?

  - id: en.storage.left
    pattern: '"left out"|"not refrigerated"|"not been refrigerated"|"unrefrigerated" ..10 "ok"|"okay"|"good"|"safe"|"effective"|"use"'
    match:
      - My insulin was left out overnight, is it still good?
    no_match:
      - I was left out of the team

answers:
  - id: en.storage.answer_place
    pattern: keep|"keep" ..4 ( place )
    extracts: place
    match:
      - Keep it in the fridge
    no_match:
      - Keep taking it
