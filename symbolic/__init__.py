"""The predicate language, file readers, named families, SymPy constraints and symmetry. Untrusted."""
