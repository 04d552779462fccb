"""The commands: arguments in, text and files out."""
