"""Exact arithmetic, made fast. These modules compute values, and the rules judge them.

Each public function's docstring gives its plain definition, and tests/certificates/arithmetic/
compares it with that. Machine integers are used only under a bound that rules out overflow. A
function whose work may be long first asks `costs`, which may refuse it.
"""
