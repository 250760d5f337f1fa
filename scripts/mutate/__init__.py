"""`make mutate`: change the code in one small way at a time, and count what the tests catch."""
