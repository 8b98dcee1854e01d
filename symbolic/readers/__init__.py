"""Users' files. `formats` reads predicates and `datasets` reads labelled data.

A table of either kind goes from a file (`delimited`, `markdown`, `workbooks`) to a `Grid` of words,
then through `layout` to a `Sheet` with named columns.
"""
