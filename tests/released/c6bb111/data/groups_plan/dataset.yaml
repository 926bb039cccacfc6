title: Planned slider study of two groups
task: {statistic: frequency, p_change: 1/40}
simulate:
  design: periodic
  subjects: 24
  blocks: 3
  stimuli: 120
  question_interval: 4
  responses: [estimate, confidence]
  parameters: {p_change: 0.025}
  spread: 0.3
  groups: {by: diagnosis, values: {control: {}, patient: {estimate_gain: 0.25}}}
models: [hierarchical, flat]
