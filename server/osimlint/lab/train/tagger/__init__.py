"""The tagger stage: fine-tunes an encoder to find wrong words."""
