"""What does a dataset hold, is it read rightly, and who is left out?"""
