"""The lexicon stage: the parts that every language shares."""
