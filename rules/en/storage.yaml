about: How to keep a drug, and whether it has spoilt

slots:
  product: [drug, food]

hypotheses:
  - "{product} should be kept"

words:
  keep:
    - store | stored | storage | storing | refrigerate | refrigerated | refrigeration
    - dispose | disposal | kept in the fridge | keep it in the fridge | be frozen
    - room temperature | get rid of unused | throw away
  spoils:
    - expire | expires | expired | expiration | expiry | shelf life | go bad | spoil
    - out of date | past its date | spoiled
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

  - id: en.storage.still
    pattern: '"is"|"are" ..3 "still good"|"still usable"|"still potent"|"good after opening"'
    unless: [statement]
    match:
      - Is the vial still good?
    no_match:
      - It is still good

  - id: en.storage.opened
    pattern: '"how long" ..6 "once opened"|"after opening"'
    match:
      - How long do eye drops keep after opening?
    no_match:
      - How long do eye drops sting?

answers:
  - id: en.storage.answer_place
    pattern: keep|"keep" ..4 ( place )
    extracts: place
    match:
      - Keep it in the fridge
    no_match:
      - Keep taking it
