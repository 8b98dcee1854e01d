"""The predicate language, file readers, SymPy encodings and symmetry. None of it is trusted."""
