about: What to eat, and how to gain or lose weight

slots:
  subject: [food, state, disease, symptom]

hypotheses:
  - "The foods that suit {subject} are"
  - "With {subject}, you should eat"

words:
  foods:
    - foods | food | diet | fruits | vegetables | meals | drinks | dietary | nutrition
    - meal plan
  reshape:
    - lose weight | gain weight | increase my weight | increase weight | reduce my weight
    - weight loss | weight gain | relieve my weight | lose my weight | put on weight
    - lose fat | lose some weight
  supplement:
    - supplement | supplements

questions:
  - id: en.diet.foods
    pattern: what best? foods
    unless: [supplement]
    match:
      - What foods are rich in iron?
    no_match:
      - I like spicy foods

  - id: en.diet.plan
    pattern: want ..3 "diet"
    match:
      - I want a diet for diabetes
    no_match:
      - I follow a diet

  - id: en.diet.weight
    pattern: how|want ..3 reshape
    match:
      - How can I gain weight?
    no_match:
      - I noticed some weight gain

  - id: en.diet.eat
    pattern: '"what" ..2 "I"|"he"|"she"|"we"|"to"|"patient" ..1 "eat"|"drink"|"feed"'
    match:
      - What should I eat with gout?
    no_match:
      - I eat what I like

  - id: en.diet.special
    pattern: what|there_is ..1 "special"|"specific"|"particular"|"certain" foods
    match:
      - Is there a special diet for gout?
    no_match:
      - I follow a special diet for gout

  - id: en.diet.amount
    pattern: what|"how much" ..2 "amount of water"|"water should"|"calories"|"protein should"
    match:
      - What amount of water do I need?
    no_match:
      - I drink a large amount of water

  - id: en.diet.meals
    pattern: want ..4 "meal plan"|"schedule meals"|"menu"
    match:
      - I need a meal plan for my father
    no_match:
      - The meal plan worked

answers:
  - id: en.diet.answer_named
    pattern: '"eat"|"eating"|"avoid"|"such as"|"drink" ..2 ( <food> )'
    extracts: food
    match:
      - Eat more vegetables
    no_match:
      - Eat slowly
