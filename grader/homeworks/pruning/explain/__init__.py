"""From a failed question to a small example, with its working and the code that repeats it."""
