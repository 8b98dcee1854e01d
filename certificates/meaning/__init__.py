"""What a predicate is: its formula, its points, its signs, and how it is printed."""
