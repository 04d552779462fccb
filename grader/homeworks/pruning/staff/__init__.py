"""What only the staff have of this homework: its texts, its starter's recipe and its laws."""
