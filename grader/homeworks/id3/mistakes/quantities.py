"""What it shows when every table passes with the right quantity in place of the student's own."""

from grader.engine.results import Mistake

ATTRIBUTES_LEFT = Mistake(
    "wrong-attributes-left",
    "Your tree is right once each branch gets the right attributes. Print those that a branch "
    "gets: which of its parent's should be missing, and which not?",
)
PARTS = Mistake(
    "wrong-parts",
    "All is right once each part has the right rows. Print the rows that you use for each value: "
    "are they all those that have it, and no others?",
)
COUNTS = Mistake(
    "wrong-counts",
    "All is right once the classes are counted in the right way. Print your counts: does each "
    "class have one, and do they add up to the number of rows?",
)
SHARES = Mistake(
    "wrong-shares",
    "Your formula gives the right number from the right shares. Print yours: is there one for "
    "each class that occurs, and do they add up to 1?",
)
PURITY = Mistake(
    "wrong-purity-test",
    "Your tree is right once rows of one class are told from mixed ones in the right way. Does "
    "your test hold just when every row has the same class?",
)
COMMONEST = Mistake(
    "not-the-commonest",
    "Your tree is right once these leaves get a commonest class. Print the rows that you take "
    "it from, and the class that you find in them.",
)
REMAINDER = Mistake(
    "wrong-remainder",
    "The {impurity} before the split is right, and the one after it is not. Print each part's "
    "rows, weight and {impurity}, and then their sum: which is the first to be wrong?",
)
SCORES = Mistake(
    "wrong-scores",
    "Your tree is right once each attribute gets its right {score}. Print each attribute beside "
    "the number that your builder has for it, and the arguments that it comes from.",
)
CHOICE = Mistake(
    "wrong-choice",
    "The rest of your builder works once it has the right attribute. Print each {score} beside "
    "the attribute that you take: where do the two part ways?",
)
