"""What students and the staff read."""
