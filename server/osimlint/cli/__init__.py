"""The `osimlint` command."""
