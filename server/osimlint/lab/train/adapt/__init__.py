"""Adapts a model to a team's own documents."""
