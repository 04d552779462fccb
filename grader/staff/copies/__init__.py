"""Which submissions are alike, and where. It reads code and never runs it.

A source is parsed (`parsing`), turned into a graph of how its values are computed (`graph`,
`expressions`, `statements`) and cut into small shapes (`shapes`). Callers need only `fingerprints`,
`ranking` and `lines`. docs/copies.md has the method and the figures.
"""
