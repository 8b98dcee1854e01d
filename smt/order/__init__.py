"""The search for a predicate's order."""
