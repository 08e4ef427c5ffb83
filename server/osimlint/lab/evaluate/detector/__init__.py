"""Scores the detector, and other checkers, on labelled text."""
