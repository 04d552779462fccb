"""From what a student handed in to the one file that is graded.

`entries` lists a folder, and `archives` a zip, tar or 7z file. `unpacking` reads one student's
entries under fixed limits, and `choice` picks the submission and its README among the files.
`hand_in` does all three for the one file that a student names.
Nothing is extracted by its name, and no link is followed.
"""
