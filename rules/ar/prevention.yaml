about: How to avoid something

slots:
  problem: [disease, symptom, state]
  place: [body_part]

hypotheses:
  - "للوقاية من {problem} يجب"
  - "يمكن تجنب {problem} عن طريق"

words:
  prevent:
    - الوقاية | للوقاية | أتجنب | تجنب | لتجنب | تفادي | لتفادي | أتفادى
    - أحمي | حماية | أحافظ | المحافظة | للمحافظة | الحفاظ | للحفاظ
    - الاحتياطات | أقي | منع حدوث | أمنع | لمنع حدوث | نتجنب | أتقي | تجنبه
    - تجنبها | الوقايه
  ways:
    - طرق

questions:
  - id: ar.prevention.how
    pattern: how ..3 prevent
    match:
      - كيف أحافظ على أسناني
    no_match:
      - أحافظ على أسناني دائما

  - id: ar.prevention.what
    pattern: what|ways ..3 prevent
    match:
      - ما هي طرق الوقاية من الإنفلونزا
    no_match:
      - الوقاية خير من العلاج

  - id: ar.prevention.can
    pattern: what_can|whether ..6 prevent
    match:
      - هل يمكن الوقاية من الحصى
    no_match:
      - الوقاية خير من العلاج

answers:
  - id: ar.prevention.answer_means
    pattern: prevent ..6 ( <drug|food|state> )
    extracts: measure
    match:
      - للوقاية عليك بممارسة الرياضة
    no_match:
      - الوقاية ممكنة
