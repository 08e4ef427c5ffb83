"""From blocks of prose to slips: suspects, evidence and the decision."""
