"""Predicates and witnesses in SymPy."""
