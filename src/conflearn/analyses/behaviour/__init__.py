"""Choices and reaction times."""
