"""The search for witnesses: Z3, floating point, exact repair. Nothing here is trusted."""
