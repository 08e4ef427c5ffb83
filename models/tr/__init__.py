"""The Turkish model folder, installed as a package so that osimlint can find it."""
