"""From blocks of prose to detections: candidate edits, their features and their ranking."""
