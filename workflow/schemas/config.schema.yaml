$schema: https://json-schema.org/draft/2020-12/schema
description: config/config.yaml explains each key
type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0}
  datasets:
    type: [array, 'null']
    items: {type: string}
    minItems: 1
    uniqueItems: true
  mirror:
    type: [string, 'null']
  require_all: {type: boolean}
  observer:
    type: object
    additionalProperties: false
    properties:
      p_change:
        type: [number, 'null']
        minimum: 0
        exclusiveMaximum: 1
      grid:
        type: [integer, 'null']
        minimum: 3
        maximum: 200
      prior_range:
        type: array
        items: {type: number, minimum: 0, maximum: 1}
        minItems: 2
        maxItems: 2
      lookahead: {type: boolean}
      leak: {type: number, exclusiveMinimum: 0}
      prior_count: {type: number, minimum: 0}
  design:
    type: object
    additionalProperties: false
    properties:
      blocks: {type: integer, minimum: 1}
      stimuli: {type: integer, minimum: 50, maximum: 2000}
      probability_range:
        type: array
        items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        minItems: 2
        maxItems: 2
      odds_ratio: {type: number, minimum: 1}
      question_interval: {type: integer, minimum: 2}
      question_jitter: {type: integer, minimum: 0}
      questions: {type: integer, minimum: 1}
      streaks_of_each_kind: {type: integer, minimum: 1}
      length_tolerance: {type: number, minimum: 0}
      least_drop: {type: number, minimum: 0}
      search_rounds: {type: integer, minimum: 1}
  streaks:
    type: object
    additionalProperties: false
    properties:
      least_length: {type: integer, minimum: 3}
      after_stimulus: {type: integer, minimum: 1}
  responses:
    type: object
    additionalProperties: false
    properties:
      estimate_noise: {type: number, minimum: 0}
      confidence_noise: {type: number, minimum: 0}
      estimate_gain: {type: number, minimum: 0}
      confidence_weight_spread: {type: number, minimum: 0}
      extremity_weight: {type: number, minimum: 0}
      extremity_spread: {type: number, minimum: 0}
      confidence_width: {type: number, minimum: 0}
      estimate_autocorrelation: {type: number, minimum: 0, exclusiveMaximum: 1}
      confidence_autocorrelation: {type: number, minimum: 0, exclusiveMaximum: 1}
      width_spread: {type: number, minimum: 0}
      noise_spread: {type: number, minimum: 0}
      gain_spread: {type: number, minimum: 0}
      confidence_bias_spread: {type: number, minimum: 0}
      report_threshold: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      report_lapse: {type: number, minimum: 0, maximum: 1}
      report_delay: {type: number, minimum: 0}
      report_jitter: {type: number, minimum: 0}
      spurious_reports: {type: number, minimum: 0}
  detection:
    type: object
    additionalProperties: false
    properties:
      window: {type: integer, minimum: 0}
      threshold: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      merge_distance: {type: integer, minimum: 0}
      false_alarm_rate:
        enum: [coverage, per_trial]
  analysis:
    type: object
    additionalProperties: false
    properties:
      permutations: {type: integer, minimum: 10, maximum: 1000000}
      least_trials: {type: integer, minimum: 3}
      dense_gap: {type: integer, minimum: 1}
      other_windows:
        type: array
        items: {type: integer, minimum: 0}
        minItems: 1
        uniqueItems: true
      report_latency: {type: integer, minimum: 1}
      learning_rate_range:
        type: array
        items: {type: number}
        minItems: 2
        maxItems: 2
      gibbs_sweeps: {type: integer, minimum: 2}
      gibbs_warm_up: {type: integer, minimum: 0}
      comparison_grid: {type: integer, minimum: 3, maximum: 200}
      max_map_stimuli: {type: integer, minimum: 1, maximum: 5000}
  fits:
    type: object
    additionalProperties: false
    properties:
      p_change_range:
        type: array
        items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        minItems: 2
        maxItems: 2
      leak_range:
        type: array
        items: {type: number, exclusiveMinimum: 0}
        minItems: 2
        maxItems: 2
      grid_points: {type: integer, minimum: 5}
  example:
    type: object
    additionalProperties: false
    properties:
      subject: {type: integer, minimum: 1}
      block: {type: integer, minimum: 1}
  simulations:
    type: object
    additionalProperties: false
    properties:
      learning_rate_runs: {type: integer, minimum: 2}
      low_volatility_changes: {type: integer, minimum: 1}
      high_volatility_changes: {type: integer, minimum: 1}
      stable_stimuli: {type: integer, minimum: 20}
      sequences: {type: integer, minimum: 2}
      volatilities:
        type: array
        items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        minItems: 1
        uniqueItems: true
      step_sizes:
        type: array
        items: {type: number, minimum: 1}
        minItems: 1
        uniqueItems: true
  cohorts:
    type: object
    additionalProperties: false
    properties:
      count: {type: integer, minimum: 2}
      with_subjects: {type: integer, minimum: 1}
      per_job: {type: integer, minimum: 1}
  power:
    type: object
    additionalProperties: false
    properties:
      cohorts: {type: integer, minimum: 1}
      per_job: {type: integer, minimum: 1}
      sample_sizes:
        type: array
        items: {type: integer, minimum: 2}
        minItems: 1
        uniqueItems: true
      noise_factors:
        type: array
        items: {type: number, exclusiveMinimum: 0}
        minItems: 1
        uniqueItems: true
      recovery_subjects: {type: integer, minimum: 3}
