"""Files, settings and memory: what stands between the detector and a front end."""
