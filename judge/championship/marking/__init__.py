"""Commands that turn a round's booklets into final marks."""
