"""`python -m grader class`: from a platform's download to grades and feedback.

`run.py` takes the steps in order, and each folder holds one of them:

    download/   splits the download into submissions
    people/     matches them to the gradebook's rows and to teams
    sheets/     reads the TA's lists of adjustments and times
    grading/    picks each student's file, and grades those that have no stored report
    likeness/   finds each student's closest file
    store/      keeps the class, its sources, READMEs and reports, the options and earlier grades
    marks/      reads and merges the sheets of marks given by hand
    grades/     derives each grade from what is stored, and what changed
    pages/      words the feedback, the staff's pages and the summary
    output/     writes the folder, and the terminal's lines

From store/ on, no step needs the download, so `review` can take them too.
"""
