"""The kind `theorem`: claims about whole families of predicates. See docs/format/theorem.md."""
