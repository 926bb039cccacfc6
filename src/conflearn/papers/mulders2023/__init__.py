"""Mulders, Seymour, Mouraux & Mancini (2023): real confidence ratings, whose stimuli must be recovered."""
