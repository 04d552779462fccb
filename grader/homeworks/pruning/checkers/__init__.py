"""What makes an answer right. These work on outlines, rows and counts, as no solution does."""
