"""Who is in the class, and whom a name means."""
