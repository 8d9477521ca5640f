"""What users do with question-type rules: copy, test, measure and extend them."""
