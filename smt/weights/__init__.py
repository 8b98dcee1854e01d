"""The search for least integer weights."""
