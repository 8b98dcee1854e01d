"""From what a user types, or passes in Python, to a predicate."""
