"""Configuration, file discovery, suppression, baselines and the cache."""
