"""From documents to findings. Every front end goes through its `Linter`."""
