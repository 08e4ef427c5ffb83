"""The sources of candidate edits. An edit is a span of words and its replacement."""
