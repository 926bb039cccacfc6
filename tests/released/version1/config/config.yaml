# Every setting and its default. docs/methods.md says which ones the papers leave open.
seed: 1
datasets: null # names to build; null is every dataset at hand
mirror: null # a folder with <name>/<file> copies of the public datasets
require_all: false # `check` fails when a dataset that has a baseline is absent

observer: # a descriptor's own `observer` takes precedence
  p_change: null # null is the task's true rate
  grid: null # null is exact inference; 20 is the authors' grid
  prior_range: [0, 1]
  lookahead: false
  leak: 20.3 # used where there are no generative probabilities to fit it to
  prior_count: 1

design: # of simulated tasks
  blocks: 4
  stimuli: 380
  probability_range: [0.1, 0.9]
  odds_ratio: 4 # least fold change in odds at a change
  question_interval: 15
  question_jitter: 3
  questions: 100 # a subject, in the streak design
  streaks_of_each_kind: 8
  length_tolerance: 0.25 # between the mean lengths of the two kinds, in stimuli
  least_drop: 0.5 # mean fall in log-precision over the suspicious streaks
  search_rounds: 50

streaks:
  least_length: 7
  after_stimulus: 15

responses: # assumptions about simulated subjects
  estimate_noise: 1.27 # SD in log odds; set for r = 0.56 with the observer
  confidence_noise: 5.3 # SD in units of the signal's SD; set for r = 0.19
  noise_spread: 0.35 # SD, between subjects, of the log of a factor on both noises
  gain_spread: 0.2 # likewise for a gain on the estimate's log odds
  confidence_bias_spread: 0.5
  report_threshold: 0.6 # median, between subjects, of the change probability that prompts a report
  report_lapse: 0.2 # share of detections that go unreported
  report_delay: 3 # mean, in stimuli
  report_jitter: 2 # SD of the reported position
  spurious_reports: 0.5 # mean number a block

detection:
  window: 5
  threshold: 0.25
  merge_distance: 10 # 0 keeps every connected patch
  false_alarm_rate: coverage # or per_trial

analysis:
  permutations: 10000
  least_trials: 10 # for a subject's regression
  dense_gap: 5 # questions closer than this, at the median, are not exchangeable
  other_windows: [2, 3, 8, 10]
  report_latency: 100 # a report without a position refers to this many stimuli
  learning_rate_range: [-0.6, 1.3]
  gibbs_sweeps: 200
  gibbs_warm_up: 20
  comparison_grid: 20
  max_map_stimuli: 2000 # longest block for analyses that need the n × n change map

fits:
  p_change_range: [0.0001, 0.9]
  leak_range: [1, 1000]
  grid_points: 33

example: # shown in 2015 Figs 1 and 2; counted from 1, in the order of the trial table
  subject: 1
  block: 1

simulations:
  learning_rate_runs: 1000
  low_volatility_changes: 7
  high_volatility_changes: 23
  stable_stimuli: 75 # between changes, under low volatility
  sequences: 100 # a cell, to fit and again to measure
  volatilities: [0.005, 0.01, 0.02, 0.05, 0.1]
  step_sizes: [1, 2, 4, 6, 8]

cohorts: # on which model claims are judged
  count: 200
  per_job: 50

power:
  cohorts: 200
  per_job: 20
  sample_sizes: [6, 12, 18, 23, 32, 48, 64]
  noise_factors: [0.5, 1, 2]
  recovery_subjects: 200
