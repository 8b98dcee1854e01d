"""What guards results in CI, beside `proofs.baseline`."""
