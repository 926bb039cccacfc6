"""Which model is closest to the truth, and to the subjects?"""
