"""The calibration stage: fits the scorers and sets their thresholds."""
