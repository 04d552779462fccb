"""`python -m grader class`: from a platform's download to grades and feedback.

`run.py` takes the steps in order, and each folder holds one of them:

    download/   splits the download into submissions
    people/     matches them to the gradebook's rows and to teams
    sheets/     reads the TA's lists of adjustments and times
    grading/    picks each student's file, and grades those that have no stored report
    store/      keeps sources, READMEs, reports, options and earlier grades
    grades/     derives each grade from what is stored, and what changed
    pages/      words the feedback and the summary
    output/     writes the folder, and the terminal's lines
"""
