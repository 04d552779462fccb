"""The files in the class folder, and the lines in the terminal."""
