"""Order certificates in the languages of other checkers."""
