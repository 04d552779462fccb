"""The first homework: building a decision tree with ID3."""
