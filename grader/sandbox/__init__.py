"""Running a student's code at arm's length: the worker, its wire format, limits, confinement."""
