"""The study of suffixes' vectors."""
