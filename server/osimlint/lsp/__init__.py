"""The language server: a front end over the same Linter as the command."""
