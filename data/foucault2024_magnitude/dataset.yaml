title: Foucault & Meyniel (2024), magnitude task
credit: Foucault & Meyniel (2024), Open Mind 8, doi:10.1162/opmi_a_00139. CC BY 4.0.
lab: Meyniel, an author of both papers
procedure: >-
  People saw a position on a line, drawn around a mean that changed about every 10 trials. They moved a slider
  to their estimate after each one, and gave no confidence. They are the people of the probability task, so
  the two datasets are one sample.
notes: One identifier occurs in two separate runs. They count as two subjects, as in the authors' analysis.
source: original
role: foucault2024_magnitude
file: data_outcome-level.csv
url: https://raw.githubusercontent.com/cedricfoucault/ada-learn/da1fce72d5818f8333d4ef88e61a07d53c3616de/data/structured-dataset/ada-learn_study/data_outcome-level.csv
sha256: 5f8ffe71ba73888edc0970d290997ab5ce45d46fe473d677ee29e33e83e65aee
task: {statistic: mean, p_change: 0.1, noise: 1/30, prior_range: [0, 1]}
where: {task: ada-pos}
columns:
  block: session_idx
  trial: outcome_idx
  stimulus: outcome
  generative_mean: hidden_parameter
  change: did_change_point_occur
split_subject_runs: true
renumber_subjects: true # the identifiers come from a recruitment platform
observer: {model: reduced_bayes, p_change: 0.1} # the authors' observer
models: [hierarchical, flat, delta]
