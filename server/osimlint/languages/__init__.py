"""All that is particular to one language, in a folder named by its code."""
