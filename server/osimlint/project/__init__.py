"""A project's files and settings: which are checked, how, and how they are rewritten."""
