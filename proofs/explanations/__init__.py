"""Certificates retold for a reader.

KIND.py has `explain` for one kind of statement, and `exhibits` has what explanations are made of.
"""
