"""The main theorems for all sizes: a Lean 4 library, and the audit that checks it."""
