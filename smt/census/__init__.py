"""The census: `classes` lists one table of each class, and `pivoting` finds their witnesses."""
