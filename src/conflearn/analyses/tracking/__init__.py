"""Do responses follow the observer?"""
