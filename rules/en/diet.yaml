about: What to eat, and how to gain or lose weight

slots:
  subject: [food, state, disease, symptom]

hypotheses:
  - "The foods that suit {subject} are"
  - "With {subject}, you should eat"

words:
  foods:
    - foods | food | diet | fruits | vegetables | meals | drinks | dietary | nutrition
    - meal plan | juices | snacks | eating plan | diets | nutritional
  reshape:
    - lose weight | gain weight | increase my weight | increase weight | reduce my weight
    - weight loss | weight gain | relieve my weight | lose my weight | put on weight
    - lose fat | lose some weight | reduce weight | lower my weight | lose belly fat
    - burn fat | fat burning | slim down | slimming | get thinner | become thin | get fat
    - become fat | gain some weight | losing weight | gaining weight | relieve the weight
    - increase the weight | reduce the weight | shed pounds | lose the weight | fatten
    - get fatter | lose kilos | slim my
  supplement:
    - supplement | supplements
  what_else:
    - what to do | what should I do | what can I do | what do I do | happen | happens
  weight_effect:
    - cause | causes | caused | causing | reason | reasons | why

questions:
  - id: en.diet.foods
    pattern: what best? best? foods
    unless: [supplement]
    match:
      - What foods are rich in iron?
    no_match:
      - I like spicy foods

  - id: en.diet.plan
    pattern: want|"how can I"|"how to" ..5 "diet"|"eating plan"
    match:
      - I want a diet for diabetes
    no_match:
      - I follow a diet

  - id: en.diet.weight
    pattern: how|want|"help me"|"best way"|"is it possible to" ..6 reshape
    match:
      - How can I gain weight?
    no_match:
      - I noticed some weight gain

  - id: en.diet.eat
    pattern: '"what" "can"|"should"|"do"|"does"|"must"|"to"|"not to"|"else can" ..5 "eat"|"drink"|"feed"|"be eating"'
    unless: [what_else, recounted]
    match:
      - What should I eat with gout?
    no_match:
      - The nurse told me what to eat
      - I eat what I like

  - id: en.diet.special
    pattern: what|there_is ..2 foods
    unless: [supplement, statement]
    match:
      - Is there a special diet for gout?
      - Are there foods that lower cholesterol?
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

  - id: en.diet.kilos
    pattern: how|want|"help me" ..3 "lose"|"gain"|"drop" <number>|counted "pounds"|"lbs"|"kg"|"kilos"|"kilograms"
    match:
      - How do I lose 20 pounds?
    no_match:
      - I lost 20 pounds

  - id: en.diet.heading
    pattern: ^^ "the"? best? foods "for"|"to avoid"|"to eat"|"that"|"rich in"|"high in"
    match:
      - Foods to avoid with gout
    no_match:
      - I cook food for my son

  - id: en.diet.suits
    pattern: ^^ "is"|"are" ..1 <food> "ok"|"okay"|"allowed"|"bad"|"healthy" "for"|"with"|"on"
    match:
      - Are bananas ok for diabetics?
    no_match:
      - Bananas are ok for diabetics

  - id: en.diet.meal
    pattern: what ..6 "for breakfast"|"for lunch"|"for dinner"
    unless: [personal]
    match:
      - What can a diabetic have for lunch?
    no_match:
      - What I had for lunch was fine

  - id: en.diet.way
    pattern: what|there_is ..8 reshape
    unless: [statement, weight_effect]
    match:
      - What is the safest plan for losing weight?
    no_match:
      - What caused my weight gain?

  - id: en.diet.request
    pattern: want|"give me"|"recommend" ..3 "foods"|"food list"|"list of foods"|"diet program"
    unless: [supplement]
    match:
      - Please send a list of foods low in salt
    no_match:
      - I avoid foods with salt

  - id: en.diet.topic
    pattern: ^ <disease> "and"? "diet"|"nutrition" $$
    match:
      - Gout diet
    no_match:
      - Gout ruined my diet

answers:
  - id: en.diet.answer_named
    pattern: '"eat"|"eating"|"avoid"|"such as"|"drink" ..2 ( <food> )'
    extracts: food
    match:
      - Eat more vegetables
    no_match:
      - Eat slowly
