"""The language-model stage: quantises a pretrained causal model."""
