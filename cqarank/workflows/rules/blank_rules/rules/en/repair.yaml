# An example to replace. The file's name is the type, and its slots name your term categories.
about: How to mend something

slots:
  product: [product]

words:
  mend:
    - fix | repair | mend

questions:
  - id: en.repair.how
    pattern: '"how" ..3 mend ..2 <product>'
    match:
      - How do I fix my printer?
    no_match:
      - I had to fix my printer
