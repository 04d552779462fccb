"""One self-contained page about a tree."""
