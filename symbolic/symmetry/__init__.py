"""Finding the permutations of cells that leave a predicate unchanged."""
