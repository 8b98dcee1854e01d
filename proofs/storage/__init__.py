"""Every file that the product writes: its name, and whether it may replace another."""
