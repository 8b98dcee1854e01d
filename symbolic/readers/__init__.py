"""Users' files: predicates (see `formats`) and labelled data sets (see `datasets`)."""
