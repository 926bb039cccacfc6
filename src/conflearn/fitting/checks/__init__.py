"""What a reviewer asks of a fit: does it behave like the people, and could it have found otherwise?"""
