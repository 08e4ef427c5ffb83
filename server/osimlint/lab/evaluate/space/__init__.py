"""Scores semantic models on word pairs, as Ercan and Yıldız (2025) do."""
