"""The formats of the learning platforms: their downloads, gradebooks and feedback uploads."""
