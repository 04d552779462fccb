"""The questions of each check.

The seed chooses the names, in a fixed alphabetical order, and where the numbers of one family of
cuts begin. It changes no tree's shape and no row's place, so it cannot change what is caught.
"""
