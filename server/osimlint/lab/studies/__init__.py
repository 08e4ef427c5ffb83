"""Four published experiments on what morphology does to a space of word vectors."""
