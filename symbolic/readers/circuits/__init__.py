"""Combinational circuits. Each format's module makes a `Netlist`, and `netlists` does the rest."""
