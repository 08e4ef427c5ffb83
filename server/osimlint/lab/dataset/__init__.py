"""Generates the OSimUnr data sets: pairs of words that look alike and are unrelated."""
