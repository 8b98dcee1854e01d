"""What checking a claim yields, and the certificates that claims are made of."""
