title: Choice task with stable and volatile blocks
source: simulated
file: export.csv
task:
  statistic: frequency
  p_change: {by: regime, values: {stable: 0, volatile: 0.05}}
columns: {subject: participant, stimulus: side, choice: key, stimulus_rt: rt}
stimulus_a: left
labels: {choice: {f: left, j: right}}
choice_timing: before
rt_unit: ms
conditions: {regime: block_type}
models: [hierarchical, delta]
