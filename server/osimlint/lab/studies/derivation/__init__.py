"""The study of derivation from words and from roots."""
