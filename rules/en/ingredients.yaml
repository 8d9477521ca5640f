about: What a drug or a food contains

slots:
  product: [drug, food]

hypotheses:
  - "{product} contains"

words:
  parts:
    - ingredient | ingredients | components | composition | fillers | excipients
    - active substance | active material
  contains:
    - contain | contains
  allergen:
    - gluten | lactose | latex | dye | soy | gelatin | peanut | dairy | sulfa | sugar
    - alcohol | caffeine | egg | eggs | nuts | wheat | corn | preservatives | steroids
    - mercury
  blood:
    - in my | in the blood | in the urine | in blood | in urine
  said:
    - I am | I eat | I follow | I was | which is | that is | diet

questions:
  - id: en.ingredients.what
    pattern: what|want|enquire ..5 parts
    match:
      - What are the inactive ingredients of this syrup?
    no_match:
      - I read the ingredients of this syrup

  - id: en.ingredients.contains
    pattern: '"does"|"do"|"if"|"whether" ..7 contains'
    unless: [statement]
    match:
      - Does this cream contain cortisone?
    no_match:
      - This cream does not contain cortisone

  - id: en.ingredients.free
    pattern: whether|wonder|"if" ..7 allergen "free"
    unless: [said]
    match:
      - Is this tablet lactose free?
    no_match:
      - I follow a lactose free diet

  - id: en.ingredients.heading
    pattern: ^ ..3 parts ..4 $$
    unless: [personal]
    match:
      - Ingredients in aspirin
    no_match:
      - My ingredients are fresh

  - id: en.ingredients.made
    pattern: what ..3 <product> ..2 "made of"|"made from"|"contain"
    match:
      - What is insulin made of?
    no_match:
      - Insulin is made of protein

  - id: en.ingredients.there
    pattern: '"is there"|"are there"|"if there is"|"how much" "any"? allergen|<drug> "is"? "in"'
    unless: [blood]
    match:
      - Is there any gluten in this tablet?
    no_match:
      - There is gluten in bread

  - id: en.ingredients.has
    pattern: '"does"|"do"|"if"|"whether" ..6 "have"|"has" "any"? allergen|<drug> "in it"|"in them"'
    unless: [statement]
    match:
      - Does this syrup have alcohol in it?
    no_match:
      - It does not have alcohol in it

  - id: en.ingredients.in
    pattern: '"what is in"|"what''s in" ..1 <product>|"this"|"it"'
    match:
      - What is in aspirin?
    no_match:
      - What is in the box?

  - id: en.ingredients.suits
    pattern: '"is"|"are" ..4 "vegan"|"vegetarian"|"kosher"|"halal"'
    unless: [statement, said]
    match:
      - Is this capsule halal?
    no_match:
      - I am a vegan

  - id: en.ingredients.subject_line
    pattern: ^ allergen "in"|"content of"|"content in" <drug> ..2 $$
    unless: [blood]
    match:
      - Gluten in ibuprofen
    no_match:
      - Sugar in my tea

answers:
  - id: en.ingredients.answer_contains
    pattern: contains ..2 ( <product> )
    extracts: ingredient
    match:
      - The syrup contains paracetamol
    no_match:
      - The syrup contains no paracetamol
