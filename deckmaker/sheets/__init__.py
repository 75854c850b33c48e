"""Cards become sheets of paper."""
