"""Finding where two questions conflict, as "high blood sugar" does with "low blood sugar".

A role, such as level or age, has values that exclude each other. reading.py turns texts into the
`Question`s of questions.py, and comparison.py compares two of them.
"""
