"""The study of word senses."""
