"""What the class folder remembers between runs."""
