"""Round trips through a wood, from a flag and back."""
