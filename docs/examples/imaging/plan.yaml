title: Planned imaging study
task: {statistic: transitions, p_change: 1/75}
simulate: {design: periodic, subjects: 4, blocks: 2, stimuli: 150, responses: [estimate, confidence]}
