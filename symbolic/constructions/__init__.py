"""The machines, figures, robots and learning rules of the texts, as objects to call from Python."""
