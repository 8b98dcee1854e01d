"""One module for each claim, named by its id."""
