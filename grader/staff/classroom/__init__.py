"""`python -m grader class`: from a platform's download to its gradebook."""
