about: What to eat, and how to gain or lose weight

slots:
  subject: [food, state, disease, symptom]

hypotheses:
  - "The foods that suit {subject} are"
  - "With {subject}, you should eat"

words:
  foods:
    - foods | food | diet | fruits | vegetables | meals | drinks
  reshape:
    - lose weight | gain weight | increase my weight | increase weight | reduce my weight
    - weight loss | weight gain

questions:
  - id: en.diet.foods
    pattern: what best? foods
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

answers:
  - id: en.diet.answer_named
    pattern: '"eat"|"eating"|"avoid"|"such as"|"drink" ..2 ( <food> )'
    extracts: food
    match:
      - Eat more vegetables
    no_match:
      - Eat slowly
