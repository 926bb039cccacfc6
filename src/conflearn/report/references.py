"""The works that a Methods paragraph cites."""

REFERENCES = {
    "Meyniel et al., 2015": "Meyniel, F., Schlunegger, D., & Dehaene, S. (2015). The sense of confidence "
    "during probabilistic learning: A normative account. PLOS Computational Biology, 11(6), e1004305.",
    "Heilbron & Meyniel, 2019": "Heilbron, M., & Meyniel, F. (2019). Confidence resets reveal hierarchical "
    "adaptive learning in humans. PLOS Computational Biology, 15(4), e1006972.",
    "Gunawan et al., 2020": "Gunawan, D., Hawkins, G. E., Tran, M.-N., Kohn, R., & Brown, S. D. (2020). New "
    "estimation approaches for the hierarchical Linear Ballistic Accumulator model. Journal of Mathematical "
    "Psychology, 96, 102368.",
    "Vehtari et al., 2021": "Vehtari, A., Gelman, A., Simpson, D., Carpenter, B., & Bürkner, P.-C. (2021). "
    "Rank-normalization, folding, and localization: An improved R-hat for assessing convergence of MCMC. "
    "Bayesian Analysis, 16(2), 667–718.",
    "Holm, 1979": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian "
    "Journal of Statistics, 6(2), 65–70.",
    "Mathys et al., 2011": "Mathys, C., Daunizeau, J., Friston, K. J., & Stephan, K. E. (2011). A Bayesian "
    "foundation for individual learning under uncertainty. Frontiers in Human Neuroscience, 5, 39.",
    "Nassar et al., 2010": "Nassar, M. R., Wilson, R. C., Heasly, B., & Gold, J. I. (2010). An approximately "
    "Bayesian delta-rule model explains the dynamics of belief updating in a changing environment. Journal "
    "of Neuroscience, 30(37), 12366–12378.",
    "Nassar et al., 2012": "Nassar, M. R., Rumsey, K. M., Wilson, R. C., Parikh, K., Heasly, B., & Gold, "
    "J. I. (2012). Rational regulation of learning dynamics by pupil-linked arousal systems. Nature "
    "Neuroscience, 15(7), 1040–1046.",
    "Pearce & Hall, 1980": "Pearce, J. M., & Hall, G. (1980). A model for Pavlovian learning: Variations in "
    "the effectiveness of conditioned but not of unconditioned stimuli. Psychological Review, 87(6), "
    "532–552.",
    "Piray & Daw, 2020": "Piray, P., & Daw, N. D. (2020). A simple model for learning in volatile "
    "environments. PLOS Computational Biology, 16(7), e1007963.",
    "Rescorla & Wagner, 1972": "Rescorla, R. A., & Wagner, A. R. (1972). A theory of Pavlovian conditioning: "
    "Variations in the effectiveness of reinforcement and nonreinforcement. In A. H. Black & W. F. Prokasy "
    "(Eds.), Classical conditioning II (pp. 64–99). Appleton-Century-Crofts.",
    "Rigoux et al., 2014": "Rigoux, L., Stephan, K. E., Friston, K. J., & Daunizeau, J. (2014). Bayesian "
    "model selection for group studies: Revisited. NeuroImage, 84, 971–985.",
    "Ritz et al., 2018": "Ritz, H., Nassar, M. R., Frank, M. J., & Shenhav, A. (2018). A control theoretic "
    "model of adaptive learning in dynamic environments. Journal of Cognitive Neuroscience, 30(10), "
    "1405–1421.",
    "Wilson et al., 2013": "Wilson, R. C., Nassar, M. R., & Gold, J. I. (2013). A mixture of delta-rules "
    "approximation to Bayesian inference in change-point problems. PLOS Computational Biology, 9(7), "
    "e1003150.",
}
# Where a learner of a mean has another source. The two papers' own are of probabilities alone.
SOURCES_FOR_A_MEAN = {"reduced_bayes": "Nassar et al., 2012", "hierarchical": "", "flat": ""}
SOURCES = {
    "hierarchical": "Meyniel et al., 2015",
    "flat": "Heilbron & Meyniel, 2019",
    "uncoupled": "Heilbron & Meyniel, 2019",
    "delta": "Rescorla & Wagner, 1972",
    "pearce_hall_1980": "Pearce & Hall, 1980",
    "pearce_hall": "after Pearce & Hall, 1980, but with a step that follows the current error",
    "reduced_bayes": "Nassar et al., 2010",
    "mixture": "Wilson et al., 2013",
    "vkf": "Piray & Daw, 2020",
    "hgf": "Mathys et al., 2011",
    "ritz_pid": "Ritz et al., 2018",
    "pid": "after Ritz et al., 2018, but with the estimate put through a logistic function",
}
DOIS = {
    "Meyniel et al., 2015": "10.1371/journal.pcbi.1004305",
    "Heilbron & Meyniel, 2019": "10.1371/journal.pcbi.1006972",
    "Gunawan et al., 2020": "10.1016/j.jmp.2020.102368",
    "Vehtari et al., 2021": "10.1214/20-BA1221",
    "Mathys et al., 2011": "10.3389/fnhum.2011.00039",
    "Nassar et al., 2010": "10.1523/JNEUROSCI.0822-10.2010",
    "Pearce & Hall, 1980": "10.1037/0033-295X.87.6.532",
    "Piray & Daw, 2020": "10.1371/journal.pcbi.1007963",
    "Rigoux et al., 2014": "10.1016/j.neuroimage.2013.08.065",
    "Ritz et al., 2018": "10.1162/jocn_a_01289",
    "Wilson et al., 2013": "10.1371/journal.pcbi.1003150",
}


def cited_in(text: str) -> list[str]:
    """In APA style, with a DOI where the work has one."""
    return sorted(
        f"{entry} https://doi.org/{DOIS[key]}" if key in DOIS else entry
        for key, entry in REFERENCES.items()
        if key in text
    )
