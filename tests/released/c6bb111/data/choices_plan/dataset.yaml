title: Planned choice task with stable and volatile blocks
task:
  statistic: frequency
  p_change: {by: regime, values: {stable: 0, volatile: 0.05}}
simulate:
  design: periodic
  subjects: 20
  blocks: 4
  stimuli: 100
  responses: [choice, stimulus_rt]
  account: delta
  spread: 0.3
  conditions: {by: regime, values: {stable: {rate: 0.1}, volatile: {rate: 0.25}}}
models: [hierarchical, delta]
