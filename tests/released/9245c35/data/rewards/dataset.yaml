title: Reward task
source: simulated
file: export.csv
task: {statistic: frequency, p_change: 0.04}
columns: {subject: participant, block: null, stimulus: winner, choice: picked}
stimulus_a: blue
choice_timing: before
inputs: {advantage: blue_minus_green}
models: [hierarchical, delta]
response_models: {choice: with_rewards}
