"""Generative processes, designs and simulated subjects."""
