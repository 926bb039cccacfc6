title: Slider study of two groups
source: simulated
file: export.csv
task: {statistic: frequency, p_change: 1/40}
columns: {subject: participant, block: run, stimulus: ring, estimate: p_green, confidence: sure}
stimulus_a: green
scales: {estimate: [0, 100], confidence: [0, 100]}
groups: {diagnosis: dx}
covariates: {anxiety: stai}
models: [hierarchical, flat]
contrasts: [estimate.slope, confidence.slope, fit.hierarchical.p_change]
