# Written by conflearn.pipeline.reference, for editors.
$defs:
  AnalysisOptions:
    additionalProperties: false
    properties:
      permutations: {default: 10000, description: draws of each permutation test,
        maximum: 1000000, minimum: 10, title: Permutations, type: integer}
      least_trials: {default: 10, description: for a subject's regression, minimum: 3,
        title: Least Trials, type: integer}
      dense_gap: {default: 5, description: 'questions closer than this, at the median,
          are not exchangeable', minimum: 1, title: Dense Gap, type: integer}
      other_windows:
        default: [2, 3, 8, 10]
        description: beside detection.window
        items: {ge: 0, type: integer}
        title: Other Windows
        type: array
      report_latency: {default: 100, description: a report without a position refers
          to this many stimuli, minimum: 1, title: Report Latency, type: integer}
      learning_rate_range:
        default: [-0.6, 1.3]
        description: apparent learning rates outside it are dropped
        maxItems: 2
        minItems: 2
        prefixItems:
        - {type: number}
        - {type: number}
        title: Learning Rate Range
        type: array
      gibbs_sweeps: {default: 200, description: of the sampler that is compared with
          exact inference, minimum: 2, title: Gibbs Sweeps, type: integer}
      gibbs_warm_up: {default: 20, description: sweeps that are dropped, minimum: 0,
        title: Gibbs Warm Up, type: integer}
      comparison_grid: {default: 20, description: points of the grid that is compared
          with exact inference, maximum: 200, minimum: 3, title: Comparison Grid,
        type: integer}
      max_map_stimuli: {default: 2000, description: longest block for analyses that
          need the n × n change map, maximum: 5000, minimum: 1, title: Max Map Stimuli,
        type: integer}
    title: AnalysisOptions
    type: object
  Assumptions:
    additionalProperties: false
    properties:
      estimate_gain: {default: 0.642, description: 'median, between subjects, of a
          factor on the log odds', minimum: 0, title: Estimate Gain, type: number}
      gain_spread: {default: 0.499, description: SD of that factor's logarithm, minimum: 0,
        title: Gain Spread, type: number}
      estimate_noise: {default: 0.884, description: SD in log odds, minimum: 0, title: Estimate
          Noise, type: number}
      noise_spread: {default: 0.365, description: 'SD, between subjects, of the log
          of a factor on both noises', minimum: 0, title: Noise Spread, type: number}
      estimate_autocorrelation: {default: 0.0358, description: 'of the noise, from
          one question to the next', exclusiveMaximum: 1, minimum: 0, title: Estimate
          Autocorrelation, type: number}
      confidence_noise: {default: 5.63, description: 'SD, in units of the signal''s
          SD', minimum: 0, title: Confidence Noise, type: number}
      confidence_weight_spread: {default: 2.02, description: 'SD, between subjects,
          of the signal''s weight of 1', minimum: 0, title: Confidence Weight Spread,
        type: number}
      extremity_weight: {default: 6.1, description: 'mean weight of (own estimate
          - 0.5)², the U shape', minimum: 0, title: Extremity Weight, type: number}
      extremity_spread: {default: 2.06, description: its SD between subjects, minimum: 0,
        title: Extremity Spread, type: number}
      confidence_width: {default: 2.34, description: 'SD of a subject''s ratings,
          in log odds', minimum: 0, title: Confidence Width, type: number}
      width_spread: {default: 0.717, description: 'SD, between subjects, of its logarithm',
        minimum: 0, title: Width Spread, type: number}
      confidence_autocorrelation: {default: 0.107, description: 'of the noise, from
          one question to the next', exclusiveMaximum: 1, minimum: 0, title: Confidence
          Autocorrelation, type: number}
      confidence_bias_spread: {default: 0.5, description: 'SD, between subjects, of
          the mean rating, in log odds', minimum: 0, title: Confidence Bias Spread,
        type: number}
      choice_slope: {default: 2.0, description: median slope of choices on the log
          odds, minimum: 0, title: Choice Slope, type: number}
      choice_spread: {default: 0.4, description: 'SD, between subjects, of its logarithm,
          and of the bias', minimum: 0, title: Choice Spread, type: number}
      surprise_slope: {default: 0.08, description: median slope of log reaction times
          on surprise, minimum: 0, title: Surprise Slope, type: number}
      surprise_spread: {default: 0.5, description: 'SD, between subjects, of its logarithm',
        minimum: 0, title: Surprise Spread, type: number}
      rt_noise: {default: 0.25, description: SD of log reaction times, minimum: 0,
        title: Rt Noise, type: number}
      report_threshold: {default: 0.6, description: median change probability that
          prompts a report, exclusiveMaximum: 1, exclusiveMinimum: 0, title: Report
          Threshold, type: number}
      report_lapse: {default: 0.2, description: share of detections that go unreported,
        maximum: 1, minimum: 0, title: Report Lapse, type: number}
      report_delay: {default: 3.0, description: 'mean, in stimuli', minimum: 0, title: Report
          Delay, type: number}
      report_jitter: {default: 2.0, description: SD of the reported position, minimum: 0,
        title: Report Jitter, type: number}
      spurious_reports: {default: 0.5, description: mean number a block, minimum: 0,
        title: Spurious Reports, type: number}
      of_a_mean:
        $ref: '#/$defs/MeanAssumptions'
        default: {move_noise: 0.48, move_growth: 0.042, move_floor: 0.093, move_threshold: 0.69,
          move_spread: 0.74, move_autocorrelation: 0.24, rating_correlation: 0.33,
          correlation_spread: 0.2, rating_width: 0.76, rating_autocorrelation: 0.58,
          autocorrelation_spread: 0.33}
        description: in place of the first twelve; see docs/means.md
    title: Assumptions
    type: object
  Cohorts:
    additionalProperties: false
    properties:
      count: {default: 200, description: of each design, minimum: 2, title: Count,
        type: integer}
      per_job: {default: 100, description: results do not depend on it, minimum: 1,
        title: Per Job, type: integer}
      tuning_subjects: {default: 92, description: 'on whose sequences the models are
          tuned, once for all cohorts', minimum: 1, title: Tuning Subjects, type: integer}
      with_subjects: {default: 20, description: 'cohorts that also get responses,
          to set beside people''s', minimum: 1, title: With Subjects, type: integer}
    title: Cohorts
    type: object
  Design:
    additionalProperties: false
    properties:
      blocks: {default: 4, description: a subject, minimum: 1, title: Blocks, type: integer}
      stimuli: {default: 380, description: a block, maximum: 2000, minimum: 50, title: Stimuli,
        type: integer}
      probability_range:
        default: [0.1, 0.9]
        description: from which true probabilities are drawn
        maxItems: 2
        minItems: 2
        prefixItems:
        - {exclusiveMaximum: 1, exclusiveMinimum: 0, type: number}
        - {exclusiveMaximum: 1, exclusiveMinimum: 0, type: number}
        title: Probability Range
        type: array
      odds_ratio: {default: 4.0, description: least fold change in odds at a change,
        minimum: 1, title: Odds Ratio, type: number}
      question_interval: {default: 15, description: mean number of stimuli between
          questions, minimum: 2, title: Question Interval, type: integer}
      question_jitter: {default: 3, description: most that an interval differs from
          that mean, minimum: 0, title: Question Jitter, type: integer}
      questions: {default: 100, description: 'a subject, in the streak design', minimum: 1,
        title: Questions, type: integer}
      streaks_of_each_kind: {default: 8, description: a subject, minimum: 1, title: Streaks
          Of Each Kind, type: integer}
      length_tolerance: {default: 0.25, description: 'between the mean lengths of
          the two kinds, in stimuli', minimum: 0, title: Length Tolerance, type: number}
      least_drop: {default: 0.5, description: mean fall in log-precision over the
          suspicious streaks, minimum: 0, title: Least Drop, type: number}
      search_rounds: {default: 50, description: pools of blocks to try for each subject,
        minimum: 1, title: Search Rounds, type: integer}
      candidates: {default: 2000, description: random blocks that an optimised design
          chooses from, maximum: 20000, minimum: 20, title: Candidates, type: integer}
      kept_share: {default: 0.05, description: of those, exclusiveMaximum: 1, exclusiveMinimum: 0,
        title: Kept Share, type: number}
      most_bend: {default: 0.2, description: the share by which that choice may move
          any of the task's statistics, minimum: 0, title: Most Bend, type: number}
    title: Design
    type: object
  Detection:
    additionalProperties: false
    properties:
      window: {default: 5, description: 'a change this near a position, in stimuli,
          counts as at it', minimum: 0, title: Window, type: integer}
      threshold: {default: 0.25, description: change probability at which the observer
          detects one, exclusiveMaximum: 1, exclusiveMinimum: 0, title: Threshold,
        type: number}
      merge_distance: {default: 10, description: nearer detections are one; 0 keeps
          every connected patch, minimum: 0, title: Merge Distance, type: integer}
      false_alarm_rate:
        default: per_trial
        description: or coverage
        enum: [per_trial, coverage]
        title: False Alarm Rate
        type: string
    title: Detection
    type: object
  Example:
    additionalProperties: false
    properties:
      subject: {default: 1, description: 'counted from 1, in the order of the trial
          table', minimum: 1, title: Subject, type: integer}
      block: {default: 1, description: likewise, minimum: 1, title: Block, type: integer}
    title: Example
    type: object
  Fits:
    additionalProperties: false
    properties:
      ranges:
        additionalProperties:
          additionalProperties:
            maxItems: 2
            minItems: 2
            prefixItems:
            - {type: number}
            - {type: number}
            type: array
          type: object
        default: {}
        description: 'of built-in learners, such as {flat: {leak: [2, 50]}}; a descriptor''s
          `ranges` come first'
        title: Ranges
        type: object
      grid_points: {default: 33, description: candidates for a lone parameter, minimum: 5,
        title: Grid Points, type: integer}
      candidates: {default: 128, description: 'for each of several parameters, rounded
          up to a power of 2', maximum: 65536, minimum: 4, title: Candidates, type: integer}
      starts: {default: 8, description: 'of the best of those, from which a fit of
          several parameters descends', minimum: 1, title: Starts, type: integer}
      recovery_subjects: {default: 40, description: 'simulated from each fit, for
          the check of recovery; 0 leaves it out', minimum: 0, title: Recovery Subjects,
        type: integer}
    title: Fits
    type: object
  GroupFits:
    additionalProperties: false
    properties:
      prior_mean_sd: {default: 1.5, description: of the normal prior on a parameter's
          mean; 1.5 is about even over its range, exclusiveMinimum: 0, title: Prior
          Mean Sd, type: number}
      prior_effect_sd: {default: 1.0, description: 'likewise for a group, a condition,
          or one SD of a covariate', exclusiveMinimum: 0, title: Prior Effect Sd,
        type: number}
      prior_spread_sd: {default: 1.0, description: of the half-normal prior on each
          SD between subjects, exclusiveMinimum: 0, title: Prior Spread Sd, type: number}
      chains: {default: 4, description: that are run side by side, maximum: 64, minimum: 2,
        title: Chains, type: integer}
      particles: {default: 2, description: 'for each subject and chain, in each sweep',
        maximum: 1024, minimum: 2, title: Particles, type: integer}
      warm_up: {default: 150, description: 'sweeps that tune the sampler, and are
          not kept', minimum: 20, title: Warm Up, type: integer}
      draws: {default: 400, description: 'in each chain, before convergence is first
          checked', minimum: 20, title: Draws, type: integer}
      most_draws: {default: 20000, description: in each chain; a fit that has not
          converged by then says so, minimum: 20, title: Most Draws, type: integer}
      least_ess: {default: 400.0, description: 'effective draws of each mean, effect
          and SD; a subject''s values need a quarter', exclusiveMinimum: 0, title: Least
          Ess, type: number}
      most_rhat: {default: 1.01, description: for any parameter, gt: 1, title: Most
          Rhat, type: number}
      replicates: {default: 60, description: 'simulations of the study, for predictive
          checks', minimum: 10, title: Replicates, type: integer}
    title: GroupFits
    type: object
  Include:
    additionalProperties: false
    properties:
      public: {default: false, description: 'the public datasets that are not yet
          at hand, which are then downloaded', title: Public, type: boolean}
      plan: {default: false, description: power and recovery for the design of each
          dataset of your own, title: Plan, type: boolean}
      power: {default: false, description: 'that, and the papers'' power, recovery
          and robustness', title: Power, type: boolean}
      learners: {default: false, description: 'every learner, in the papers'' tests
          and fitted to people', title: Learners, type: boolean}
      powell: {default: false, description: 'that, with their benchmark also read
          by its own slow search', title: Powell, type: boolean}
    title: Include
    type: object
  Learners:
    additionalProperties: false
    properties:
      tuning_subjects: {default: 46, description: on whose sequences each learner
          is tuned to a task, minimum: 1, title: Tuning Subjects, type: integer}
      cohorts: {default: 30, description: whose subjects make the pool that groups
          are drawn from, minimum: 1, title: Cohorts, type: integer}
      per_job: {default: 15, description: results do not depend on it, minimum: 1,
        title: Per Job, type: integer}
      recovery_subjects: {default: 24, description: 'for each generating learner,
          design and kind of subject', minimum: 3, title: Recovery Subjects, type: integer}
      recovered:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: the learners in that recovery; null is all
        title: Recovered
      benchmark_jobs: {default: 5, description: among which a dataset's subjects are
          split; results do not depend on it, minimum: 1, title: Benchmark Jobs, type: integer}
    title: Learners
    type: object
  MeanAssumptions:
    additionalProperties: false
    properties:
      move_noise: {default: 0.48, description: 'median error of a small move, in SDs
          of the outcomes', minimum: 0, title: Move Noise, type: number}
      move_growth: {default: 0.042, description: 'median further error, as a share
          of the move', minimum: 0, title: Move Growth, type: number}
      move_floor: {default: 0.093, description: median chance of moving an estimate
          that is in place, gt: 0, maximum: 1, minimum: 0, title: Move Floor, type: number}
      move_threshold: {default: 0.69, description: 'median distance at which a move
          becomes likely, in those SDs', exclusiveMinimum: 0, title: Move Threshold,
        type: number}
      move_spread: {default: 0.74, description: 'SD, between subjects, of the logarithm
          of each of those four', minimum: 0, title: Move Spread, type: number}
      move_autocorrelation: {default: 0.24, description: 'of the error, from one move
          to the next', exclusiveMaximum: 1, minimum: 0, title: Move Autocorrelation,
        type: number}
      rating_correlation: {default: 0.33, description: 'mean correlation of confidence,
          in log odds, with the learner''s', exclusiveMaximum: 1, minimum: 0, title: Rating
          Correlation, type: number}
      correlation_spread: {default: 0.2, description: 'SD, between subjects, of its
          Fisher transform', minimum: 0, title: Correlation Spread, type: number}
      rating_width: {default: 0.76, description: 'median SD of a subject''s ratings,
          in log odds', minimum: 0, title: Rating Width, type: number}
      rating_autocorrelation: {default: 0.58, description: 'mean, between subjects,
          of that of their noise', exclusiveMaximum: 1, minimum: 0, title: Rating
          Autocorrelation, type: number}
      autocorrelation_spread: {default: 0.33, description: 'SD, between subjects,
          of its Fisher transform', minimum: 0, title: Autocorrelation Spread, type: number}
    title: MeanAssumptions
    type: object
  ObserverOptions:
    additionalProperties: false
    properties:
      p_change:
        anyOf:
        - {exclusiveMaximum: 1, minimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: the assumed probability of a change; null is the task's true
          one
        title: P Change
      grid:
        anyOf:
        - {maximum: 200, minimum: 3, type: integer}
        - {type: 'null'}
        default: null
        description: points of a grid approximation; null is exact inference
        title: Grid
      prior_range:
        default: [0.0, 1.0]
        description: ends of the uniform prior on each probability
        maxItems: 2
        minItems: 2
        prefixItems:
        - {maximum: 1, minimum: 0, type: number}
        - {maximum: 1, minimum: 0, type: number}
        title: Prior Range
        type: array
      lookahead: {default: false, description: also allow for a change before the
          next stimulus, title: Lookahead, type: boolean}
      leak: {default: 20.3, description: 'the flat model''s time constant, unless
          it can be fitted to the task', exclusiveMinimum: 0, title: Leak, type: number}
      prior_count: {default: 1.0, description: what the flat model adds to each count,
        minimum: 0, title: Prior Count, type: number}
    title: ObserverOptions
    type: object
  Power:
    additionalProperties: false
    properties:
      cohorts: {default: 30, description: whose subjects make the pool that groups
          are drawn from, minimum: 1, title: Cohorts, type: integer}
      per_job: {default: 15, description: results do not depend on it, minimum: 1,
        title: Per Job, type: integer}
      pool: {default: 400, description: 'subjects who are simulated, in each group,
          to plan one dataset''s design', maximum: 10000, minimum: 10, title: Pool,
        type: integer}
      sample_sizes:
        default: [6, 12, 18, 23, 32, 48, 64]
        description: of the groups
        items: {ge: 2, type: integer}
        title: Sample Sizes
        type: array
      noise_factors:
        default: [0.5, 1.0, 2.0]
        description: multiples of the assumed noise
        items: {exclusiveMinimum: 0, type: number}
        title: Noise Factors
        type: array
      recovery_subjects: {default: 200, description: for each generating model, minimum: 3,
        title: Recovery Subjects, type: integer}
      own_recovery_subjects: {default: 30, description: 'likewise, for one dataset''s
          own design', minimum: 3, title: Own Recovery Subjects, type: integer}
    title: Power
    type: object
  Simulations:
    additionalProperties: false
    properties:
      learning_rate_runs: {default: 1000, description: sequences that learning rates
          are averaged over, minimum: 2, title: Learning Rate Runs, type: integer}
      low_volatility_changes: {default: 7, description: a sequence, minimum: 1, title: Low
          Volatility Changes, type: integer}
      high_volatility_changes: {default: 23, description: a sequence, minimum: 1,
        title: High Volatility Changes, type: integer}
      stable_stimuli: {default: 75, description: 'between changes, under low volatility',
        minimum: 20, title: Stable Stimuli, type: integer}
      sequences: {default: 100, description: 'a cell of volatility and step size,
          to fit and again to measure', minimum: 2, title: Sequences, type: integer}
      volatilities:
        default: [0.005, 0.01, 0.02, 0.05, 0.1]
        description: probabilities of a change
        items: {exclusiveMaximum: 1, exclusiveMinimum: 0, type: number}
        title: Volatilities
        type: array
      step_sizes:
        default: [1.0, 2.0, 4.0, 6.0, 8.0]
        description: least fold changes
        items: {ge: 1, type: number}
        title: Step Sizes
        type: array
    title: Simulations
    type: object
  StreakRules:
    additionalProperties: false
    properties:
      least_length: {default: 7, description: in stimuli, minimum: 3, title: Least
          Length, type: integer}
      after_stimulus: {default: 15, description: so many stimuli of the block must
          come first, minimum: 1, title: After Stimulus, type: integer}
    title: StreakRules
    type: object
additionalProperties: false
properties:
  seed: {default: 1, description: every random draw derives from it, minimum: 0, title: Seed,
    type: integer}
  datasets:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: names to build; null is every dataset at hand
    title: Datasets
  without_group_fit:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: datasets that go without it, for a quicker build
    title: Without Group Fit
  mirror:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: a folder with <name>/<file> copies of the public datasets
    title: Mirror
  require_all: {default: false, description: '`check` fails when a dataset that has
      a baseline is absent', title: Require All, type: boolean}
  include:
    $ref: '#/$defs/Include'
    default: {public: false, plan: false, power: false, learners: false, powell: false}
    description: in the reports; `./run NAME` sets the key of that name for one run
  observer:
    $ref: '#/$defs/ObserverOptions'
    default:
      p_change: null
      grid: null
      prior_range: [0.0, 1.0]
      lookahead: false
      leak: 20.3
      prior_count: 1.0
    description: a paper's own options replace these defaults, and a descriptor's
      replace any
  design:
    $ref: '#/$defs/Design'
    default:
      blocks: 4
      stimuli: 380
      probability_range: [0.1, 0.9]
      odds_ratio: 4.0
      question_interval: 15
      question_jitter: 3
      questions: 100
      streaks_of_each_kind: 8
      length_tolerance: 0.25
      least_drop: 0.5
      search_rounds: 50
      candidates: 2000
      kept_share: 0.05
      most_bend: 0.2
    description: of simulated tasks
  streaks:
    $ref: '#/$defs/StreakRules'
    default: {least_length: 7, after_stimulus: 15}
    description: which runs of one stimulus count
  responses:
    $ref: '#/$defs/Assumptions'
    default:
      estimate_gain: 0.642
      gain_spread: 0.499
      estimate_noise: 0.884
      noise_spread: 0.365
      estimate_autocorrelation: 0.0358
      confidence_noise: 5.63
      confidence_weight_spread: 2.02
      extremity_weight: 6.1
      extremity_spread: 2.06
      confidence_width: 2.34
      width_spread: 0.717
      confidence_autocorrelation: 0.107
      confidence_bias_spread: 0.5
      choice_slope: 2.0
      choice_spread: 0.4
      surprise_slope: 0.08
      surprise_spread: 0.5
      rt_noise: 0.25
      report_threshold: 0.6
      report_lapse: 0.2
      report_delay: 3.0
      report_jitter: 2.0
      spurious_reports: 0.5
      of_a_mean: {autocorrelation_spread: 0.33, correlation_spread: 0.2, move_autocorrelation: 0.24,
        move_floor: 0.093, move_growth: 0.042, move_noise: 0.48, move_spread: 0.74,
        move_threshold: 0.69, rating_autocorrelation: 0.58, rating_correlation: 0.33,
        rating_width: 0.76}
    description: of simulated subjects; `./run calibrate` gives the first twelve
  detection:
    $ref: '#/$defs/Detection'
    default: {window: 5, threshold: 0.25, merge_distance: 10, false_alarm_rate: per_trial}
    description: of changes
  analysis:
    $ref: '#/$defs/AnalysisOptions'
    default:
      permutations: 10000
      least_trials: 10
      dense_gap: 5
      other_windows: [2, 3, 8, 10]
      report_latency: 100
      learning_rate_range: [-0.6, 1.3]
      gibbs_sweeps: 200
      gibbs_warm_up: 20
      comparison_grid: 20
      max_map_stimuli: 2000
    description: of the tests
  fits:
    $ref: '#/$defs/Fits'
    default:
      ranges: {}
      grid_points: 33
      candidates: 128
      starts: 8
      recovery_subjects: 40
    description: the search for a learner's parameters
  group_fits:
    $ref: '#/$defs/GroupFits'
    default: {prior_mean_sd: 1.5, prior_effect_sd: 1.0, prior_spread_sd: 1.0, chains: 4,
      particles: 2, warm_up: 150, draws: 400, most_draws: 20000, least_ess: 400.0,
      most_rhat: 1.01, replicates: 60}
    description: of all subjects at once; see docs/fitting.md
  example:
    $ref: '#/$defs/Example'
    default: {subject: 1, block: 1}
    description: the block that figures show in full
  simulations:
    $ref: '#/$defs/Simulations'
    default:
      learning_rate_runs: 1000
      low_volatility_changes: 7
      high_volatility_changes: 23
      stable_stimuli: 75
      sequences: 100
      volatilities: [0.005, 0.01, 0.02, 0.05, 0.1]
      step_sizes: [1.0, 2.0, 4.0, 6.0, 8.0]
    description: of models alone
  cohorts:
    $ref: '#/$defs/Cohorts'
    default: {count: 200, per_job: 100, tuning_subjects: 92, with_subjects: 20}
    description: on which claims about models are judged
  power:
    $ref: '#/$defs/Power'
    default:
      cohorts: 30
      per_job: 15
      pool: 400
      sample_sizes: [6, 12, 18, 23, 32, 48, 64]
      noise_factors: [0.5, 1.0, 2.0]
      recovery_subjects: 200
      own_recovery_subjects: 30
    description: and recovery
  learners:
    $ref: '#/$defs/Learners'
    default: {tuning_subjects: 46, cohorts: 30, per_job: 15, recovery_subjects: 24,
      recovered: null, benchmark_jobs: 5}
    description: the target of that name, which compares all of them
title: Config
type: object
