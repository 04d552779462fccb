"""Canvas: the names in its download, its gradebook export, and what goes back to it."""
