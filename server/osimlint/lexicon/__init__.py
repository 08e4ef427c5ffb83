"""Words, their look-alikes and collocations, and the error model."""
