title: Mancini et al. (2022)
credit: Mancini, Zhang & Seymour (2022), Nature Communications, doi:10.1038/s41467-022-34283-9. No licence is stated.
lab: Mancini and Seymour
procedure: >-
  People did the papers' own task with painful stimuli: two transition probabilities changed together about
  every 60 stimuli. Now and then they gave an estimate, but no confidence.
notes: >-
  prob_obs is read as a slider from -1 to 1 for the probability that the stimulus repeats. That coding is
  inferred from the file, not documented.
file: fmri_behavioural_new.csv
url: https://raw.githubusercontent.com/NoxLab-cam/tsl_paper/606e602df53005e4c71098acb6542959c387ed5c/data/fmri_behavioural_new.csv
sha256: 0314c4303b8b03b687223d2cb881231779d40dafe3c24d2d0c6295fee5f76d1d
task: {statistic: transitions, p_change: 1/60}
columns:
  block: session
  stimulus: seq
  estimate: prob_obs
  estimate_rt: rt
  generative_a_after_b: gen_p1g2
  generative_b_after_a: gen_p2g1
stimulus_a: 1
scales: {estimate: [-1, 1]}
estimate_of: repetition
derive_changes: true
