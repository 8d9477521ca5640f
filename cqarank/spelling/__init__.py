"""Reading a question as its writer meant it: misspelt, unfinished, or in other letters."""
