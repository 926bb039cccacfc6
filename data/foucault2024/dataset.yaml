title: Foucault & Meyniel (2024), probability task
credit: Foucault & Meyniel (2024), Open Mind 8, doi:10.1162/opmi_a_00139. CC BY 4.0.
lab: Meyniel, an author of both papers
procedure: >-
  People saw one of two outcomes, drawn with one probability that changed about every 20 trials. They moved
  a slider to their estimate after each one, and gave no confidence.
notes: One identifier occurs in two separate runs. They count as two subjects, as in the authors' analysis.
source: original
role: foucault2024
file: data_outcome-level.csv
url: https://raw.githubusercontent.com/cedricfoucault/ada-learn/da1fce72d5818f8333d4ef88e61a07d53c3616de/data/structured-dataset/ada-learn_study/data_outcome-level.csv
sha256: 5f8ffe71ba73888edc0970d290997ab5ce45d46fe473d677ee29e33e83e65aee
task: {statistic: frequency, p_change: 0.05}
where: {task: ada-prob}
columns:
  block: session_idx
  trial: outcome_idx
  stimulus: outcome
  generative_a: hidden_parameter
  change: did_change_point_occur
stimulus_a: 1
split_subject_runs: true
renumber_subjects: true # the identifiers come from a recruitment platform
observer: {grid: 20, prior_range: [0.1, 0.9], lookahead: false} # the authors' settings
