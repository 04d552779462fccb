"""The lists that a TA keeps in a spreadsheet, and the dates in them."""
