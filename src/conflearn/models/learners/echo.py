"""It only repeats the last stimulus, and so shows how much a response model explains by itself."""

from conflearn.models.learners import delta

ECHO = delta.delta.fixing("echo", rate=1)
