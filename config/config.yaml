# Every setting and its default. docs/methods.md says which ones the papers leave open.
seed: 1 # every random draw derives from it
datasets: null # names to build; null is every dataset at hand
without_group_fit: null # datasets that go without it, for a quicker build
mirror: null # a folder with <name>/<file> copies of the public datasets
require_all: false # `check` fails when a dataset that has a baseline is absent

include: # in the reports; `./run NAME` sets the key of that name for one run
  public: false # the public datasets that are not yet at hand, which are then downloaded
  plan: false # power and recovery for the design of each dataset of your own
  power: false # that, and the papers' power, recovery and robustness
  learners: false # every learner, in the papers' tests and fitted to people
  powell: false # that, with their benchmark also read by its own slow search

observer: # a paper's own options replace these defaults, and a descriptor's replace any
  p_change: null # the assumed probability of a change; null is the task's true one
  grid: null # points of a grid approximation; null is exact inference
  prior_range: [0, 1] # ends of the uniform prior on each probability
  lookahead: false # also allow for a change before the next stimulus
  leak: 20.3 # the flat model's time constant, unless it can be fitted to the task
  prior_count: 1 # what the flat model adds to each count

design: # of simulated tasks
  blocks: 4 # a subject
  stimuli: 380 # a block
  probability_range: [0.1, 0.9] # from which true probabilities are drawn
  odds_ratio: 4 # least fold change in odds at a change
  question_interval: 15 # mean number of stimuli between questions
  question_jitter: 3 # most that an interval differs from that mean
  questions: 100 # a subject, in the streak design
  streaks_of_each_kind: 8 # a subject
  length_tolerance: 0.25 # between the mean lengths of the two kinds, in stimuli
  least_drop: 0.5 # mean fall in log-precision over the suspicious streaks
  search_rounds: 50 # pools of blocks to try for each subject
  candidates: 2000 # random blocks that an optimised design chooses from
  kept_share: 0.05 # of those
  most_bend: 0.2 # the share by which that choice may move any of the task's statistics

streaks: # which runs of one stimulus count
  least_length: 7 # in stimuli
  after_stimulus: 15 # so many stimuli of the block must come first

responses: # of simulated subjects; `./run calibrate` gives the first twelve
  estimate_gain: 0.642 # median, between subjects, of a factor on the log odds
  gain_spread: 0.499 # SD of that factor's logarithm
  estimate_noise: 0.884 # SD in log odds
  noise_spread: 0.365 # SD, between subjects, of the log of a factor on both noises
  estimate_autocorrelation: 0.0358 # of the noise, from one question to the next
  confidence_noise: 5.63 # SD, in units of the signal's SD
  confidence_weight_spread: 2.02 # SD, between subjects, of the signal's weight of 1
  extremity_weight: 6.1 # mean weight of (own estimate - 0.5)², the U shape
  extremity_spread: 2.06 # its SD between subjects
  confidence_width: 2.34 # SD of a subject's ratings, in log odds
  width_spread: 0.717 # SD, between subjects, of its logarithm
  confidence_autocorrelation: 0.107 # of the noise, from one question to the next
  confidence_bias_spread: 0.5 # SD, between subjects, of the mean rating, in log odds
  choice_slope: 2 # median slope of choices on the log odds
  choice_spread: 0.4 # SD, between subjects, of its logarithm, and of the bias
  surprise_slope: 0.08 # median slope of log reaction times on surprise
  surprise_spread: 0.5 # SD, between subjects, of its logarithm
  rt_noise: 0.25 # SD of log reaction times
  report_threshold: 0.6 # median change probability that prompts a report
  report_lapse: 0.2 # share of detections that go unreported
  report_delay: 3 # mean, in stimuli
  report_jitter: 2 # SD of the reported position
  spurious_reports: 0.5 # mean number a block

  of_a_mean: # in place of the first twelve; see docs/means.md
    move_noise: 0.48 # median error of a small move, in SDs of the outcomes
    move_growth: 0.042 # median further error, as a share of the move
    move_floor: 0.093 # median chance of moving an estimate that is in place
    move_threshold: 0.69 # median distance at which a move becomes likely, in those SDs
    move_spread: 0.74 # SD, between subjects, of the logarithm of each of those four
    move_autocorrelation: 0.24 # of the error, from one move to the next
    rating_correlation: 0.33 # mean correlation of confidence, in log odds, with the learner's
    correlation_spread: 0.2 # SD, between subjects, of its Fisher transform
    rating_width: 0.76 # median SD of a subject's ratings, in log odds
    rating_autocorrelation: 0.58 # mean, between subjects, of that of their noise
    autocorrelation_spread: 0.33 # SD, between subjects, of its Fisher transform

detection: # of changes
  window: 5 # a change this near a position, in stimuli, counts as at it
  threshold: 0.25 # change probability at which the observer detects one
  merge_distance: 10 # nearer detections are one; 0 keeps every connected patch
  false_alarm_rate: per_trial # or coverage

analysis: # of the tests
  permutations: 10000 # draws of each permutation test
  least_trials: 10 # for a subject's regression
  dense_gap: 5 # questions closer than this, at the median, are not exchangeable
  other_windows: [2, 3, 8, 10] # beside detection.window
  report_latency: 100 # a report without a position refers to this many stimuli
  learning_rate_range: [-0.6, 1.3] # apparent learning rates outside it are dropped
  gibbs_sweeps: 200 # of the sampler that is compared with exact inference
  gibbs_warm_up: 20 # sweeps that are dropped
  comparison_grid: 20 # points of the grid that is compared with exact inference
  max_map_stimuli: 2000 # longest block for analyses that need the n × n change map

fits: # the search for a learner's parameters
  ranges: {} # of built-in learners, such as {flat: {leak: [2, 50]}}; a descriptor's `ranges` come first
  grid_points: 33 # candidates for a lone parameter
  candidates: 128 # for each of several parameters, rounded up to a power of 2
  starts: 8 # of the best of those, from which a fit of several parameters descends
  recovery_subjects: 40 # simulated from each fit, for the check of recovery; 0 leaves it out

group_fits: # of all subjects at once; see docs/fitting.md
  prior_mean_sd: 1.5 # of the normal prior on a parameter's mean; 1.5 is about even over its range
  prior_effect_sd: 1 # likewise for a group, a condition, or one SD of a covariate
  prior_spread_sd: 1 # of the half-normal prior on each SD between subjects
  chains: 4 # that are run side by side
  particles: 2 # for each subject and chain, in each sweep
  warm_up: 150 # sweeps that tune the sampler, and are not kept
  draws: 400 # in each chain, before convergence is first checked
  most_draws: 20000 # in each chain; a fit that has not converged by then says so
  least_ess: 400 # effective draws of each mean, effect and SD; a subject's values need a quarter
  most_rhat: 1.01 # for any parameter
  replicates: 60 # simulations of the study, for predictive checks

example: # the block that figures show in full
  subject: 1 # counted from 1, in the order of the trial table
  block: 1 # likewise

simulations: # of models alone
  learning_rate_runs: 1000 # sequences that learning rates are averaged over
  low_volatility_changes: 7 # a sequence
  high_volatility_changes: 23 # a sequence
  stable_stimuli: 75 # between changes, under low volatility
  sequences: 100 # a cell of volatility and step size, to fit and again to measure
  volatilities: [0.005, 0.01, 0.02, 0.05, 0.1] # probabilities of a change
  step_sizes: [1, 2, 4, 6, 8] # least fold changes

cohorts: # on which claims about models are judged
  count: 200 # of each design
  per_job: 100 # results do not depend on it
  tuning_subjects: 92 # on whose sequences the models are tuned, once for all cohorts
  with_subjects: 20 # cohorts that also get responses, to set beside people's

power: # and recovery
  cohorts: 30 # whose subjects make the pool that groups are drawn from
  per_job: 15 # results do not depend on it
  pool: 400 # subjects who are simulated, in each group, to plan one dataset's design
  sample_sizes: [6, 12, 18, 23, 32, 48, 64] # of the groups
  noise_factors: [0.5, 1, 2] # multiples of the assumed noise
  recovery_subjects: 200 # for each generating model
  own_recovery_subjects: 30 # likewise, for one dataset's own design

learners: # the target of that name, which compares all of them
  tuning_subjects: 46 # on whose sequences each learner is tuned to a task
  cohorts: 30 # whose subjects make the pool that groups are drawn from
  per_job: 15 # results do not depend on it
  recovery_subjects: 24 # for each generating learner, design and kind of subject
  recovered: null # the learners in that recovery; null is all
  benchmark_jobs: 5 # among which a dataset's subjects are split; results do not depend on it
