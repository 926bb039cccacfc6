"""The kinds of outcome that a subject can see, one a module. A kind says how a belief is scored."""
