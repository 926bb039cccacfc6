"""It only echoes the last stimulus, and so shows how much a response model explains with no memory behind it."""

from conflearn.models.learners import delta

ECHO = delta.delta.fixing("echo", rate=1)
