"""Correcting a question that is misspelt, unfinished, or typed in the wrong script.

Start at correction.py. It finds the suspect words (suspects.py), lists what each may stand for
(guesses.py), and ranks those guesses (choosing.py).
"""
