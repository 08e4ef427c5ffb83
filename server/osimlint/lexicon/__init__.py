"""Words, their look-alikes and their morphology."""
