"""The rule library. Each rule has two faces: a Python check and a clingo program."""
