"""One module for each command: a thin layer over the Python API."""
