"""The commands that look at single words."""
