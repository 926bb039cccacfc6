"""Are changes noticed?"""
