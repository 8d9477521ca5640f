"""What differs by language: stems, stop words, numbers and everyday frequencies."""
