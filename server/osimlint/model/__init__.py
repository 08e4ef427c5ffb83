"""A model folder: finding, checking and migrating it, and running its parts."""
