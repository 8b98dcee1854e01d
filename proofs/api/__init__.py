"""The Python API: one module for each question, named as its command."""
