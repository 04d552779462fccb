"""The generated tables, in sets that are each aimed at one way in which ID3 goes wrong.

Each known mistake has a fixed table that exposes it. The seed changes only its names.
Random tables are added, so that the rows cannot be known in advance. Within a set the simplest
table comes first.
"""
