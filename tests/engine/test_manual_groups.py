import tomllib

import pytest

from grader.common.errors import Refusal
from grader.engine.rubric import load_rubric
from grader.homeworks import FILES
from grader.staff.handout.contents import contents
from tests.helpers import as_json
from tests.samples import MODEL

MANUAL = '[manual]\nreadme = 1\n"clear names" = 1.5\n'


def test_manual_groups_count_in_the_total_but_not_in_one_files_report(saved):
    path = saved(MANUAL, "course.toml")
    rubric = load_rubric(path)
    assert (rubric.automatic_marks, rubric.full_marks, rubric.most) == (10, 12.5, 14.5)
    data = as_json(saved(MODEL), "--rubric", path)
    assert (data["score"], data["max_score"]) == (12, 10)
    assert "readme" not in data["groups"]


@pytest.mark.parametrize("homework", FILES)
def test_the_hand_out_lists_them_in_its_table_of_points(homework, saved):
    files = contents(load_rubric(saved(f'homework = "{homework}"\n{MANUAL}', "course.toml")))
    assert "|\n| `readme` | 1 | marked by hand" in files["ASSIGNMENT.md"].decode()
    assert tomllib.loads(files["grader/rubric.toml"].decode())["manual"]["clear names"] == 1.5


@pytest.mark.parametrize(
    "line",
    ["Style = 1", "comment = 1", "read_me = 1\nRead-Me = 1", '"=1+1" = 1', "readme = 0", 'a = "1"'],
)
def test_a_name_or_a_number_that_cannot_be_marked_is_refused(line, saved):
    with pytest.raises(Refusal, match="manual"):
        load_rubric(saved(f"[manual]\n{line}", "course.toml"))
