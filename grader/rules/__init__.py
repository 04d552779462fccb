"""What a legal tree is, and the tables that put it to the test."""
