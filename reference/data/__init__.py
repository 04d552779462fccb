"""From files, rows and DataFrames to coded columns."""
