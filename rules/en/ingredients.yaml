about: What a drug or a food contains

slots:
  product: [drug, food]

hypotheses:
  - "{product} contains"

words:
  parts:
    - ingredient | ingredients | components | composition | fillers | excipients
  contains:
    - contain | contains
  allergen:
    - gluten | lactose | latex | dye | soy | gelatin | peanut | dairy | sulfa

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
    pattern: whether|"if" ..7 allergen "free"|"in"
    unless: [statement]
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
    pattern: what ..3 <product> "made of"|"made from"|"contain"
    match:
      - What is insulin made of?
    no_match:
      - Insulin is made of protein

  - id: en.ingredients.there
    pattern: there_is ..1 allergen|<drug> "in"
    match:
      - Is there any gluten in this tablet?
    no_match:
      - There is gluten in bread

answers:
  - id: en.ingredients.answer_contains
    pattern: contains ..2 ( <product> )
    extracts: ingredient
    match:
      - The syrup contains paracetamol
    no_match:
      - The syrup contains no paracetamol
