from conflearn.plots.catalogue import Entry

FIGURES = {
    "ccn2025_errors": Entry(
        "conflearn.papers.ccn2025.figures.errors",
        "The benchmark's errors, read each way",
        ("benchmark",),
        "Each model's mean squared error on blocks left out of its fit; further left is better. A circle "
        "inside a diamond is a published error reproduced. The step from a circle to its square is due to "
        "the search, and that from the square to a triangle to the timing of the estimate.",
    )
}
