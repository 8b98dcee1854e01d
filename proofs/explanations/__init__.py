"""One module for each kind of statement: its certificate retold for a reader."""
