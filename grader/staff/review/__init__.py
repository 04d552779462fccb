"""`python -m grader review`: the staff's pages of a class folder, with a form for marks.

command.py    reads the options, and runs the server
app.py        answers the browser, and refuses everybody else
live.py       holds the class, and follows what others change in the folder
share.py      deals the class among the TAs
saving.py     writes one student's marks into the TA's own sheet
pages.py      fills in the templates, which extend those of `class`
"""
