"""Places Spot It symbols on cards, as large as a guaranteed gap and margin allow."""
