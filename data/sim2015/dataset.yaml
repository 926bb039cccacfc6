title: Simulated subjects, 2015 main task
source: simulated
role: meyniel2015_main
simulate: {design: periodic, subjects: 18, responses: [estimate, confidence, change_reports]}
task: {statistic: transitions, p_change: 1/75, max_chunk: 300}
conditions: {modality: modality}
group_fit: {models: [hierarchical, flat], factors: [], in_report: false}
