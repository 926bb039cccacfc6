"""What does confidence depend on?"""
