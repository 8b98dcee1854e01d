"""The kind `order`: its statement and its rules."""
