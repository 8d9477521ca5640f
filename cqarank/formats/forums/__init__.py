"""A forum's archive of posts, and the questions to ask it."""
