"""Polynomials and dual witnesses as people write them. No text is ever executed.

terms        the arithmetic of polynomials in the counts of a retina
forms        the conventions 0/1 and ±1
spelling     names, numbers and TeX
polynomials  a polynomial from a formula or from SymPy
tables       the rows of a table or of JSON
duals        a dual witness from such rows
"""
