"""What learners of a changing mean share: their beliefs, their trace, and exact inference."""
