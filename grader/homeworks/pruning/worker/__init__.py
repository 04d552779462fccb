"""What `in_worker.py` is made of: reading results, and standing in for functions."""
