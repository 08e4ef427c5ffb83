"""Finds real words written in place of their look-alikes."""

__version__ = "0.1.0"
