"""The study of nouns' inflection."""
