"""From blocks of prose to alarms: candidate edits, the evidence about them, and their ranking."""
