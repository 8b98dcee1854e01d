"""The kind `weights`. `perceptrons` proves its upper bound, and `tree` its lower bound."""
