"""The stages that build a model folder."""
