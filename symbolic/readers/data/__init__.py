"""The steps from a file or arrays to labelled data, which `symbolic.readers.datasets` takes."""
