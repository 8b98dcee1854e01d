"""The kind `weights`: its statement and its rules."""
