"""Marks given by hand: the sheets in marks/, and what they say together about one student."""
