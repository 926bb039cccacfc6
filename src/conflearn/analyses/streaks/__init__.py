"""Does a run of one stimulus alter beliefs about the transition that it does not show?"""
