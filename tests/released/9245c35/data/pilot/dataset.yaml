source: simulated
file: pilot.csv
task: {statistic: transitions, p_change: 1/75}
columns: {subject: participant, block: session, stimulus: tone, estimate: slider.response, confidence: conf.response}
stimulus_a: high
scales: {estimate: [0, 100], confidence: [1, 7]}
conditions: {visit: session}
models: [hierarchical, flat, delta]
