"""Small tables to solve on paper, each with a question sheet and a worked key."""
