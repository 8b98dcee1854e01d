"""The search for best approximations."""
