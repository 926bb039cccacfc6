$schema: https://json-schema.org/draft/2020-12/schema
description: docs/descriptor.md explains each key
type: object
additionalProperties: false
properties:
  title: {type: string}
  credit: {type: string}
  notes: {type: string}
  source:
    enum: [human, original, simulated]
  role:
    enum: [meyniel2015_main, meyniel2015_control, heilbron2019_main, heilbron2019_control, foucault2024]
  control: {type: string}
  file: {type: string, minLength: 1}
  url: {type: string, pattern: '^https?://'}
  sha256: {type: string, pattern: '^[0-9a-fA-F]{64}$'}
  simulate:
    type: object
    additionalProperties: false
    properties:
      design:
        enum: [periodic, streaks]
      subjects: {type: integer, minimum: 2, maximum: 10000}
      responses:
        type: array
        items:
          enum: [estimate, confidence, change_reports, reaction_times]
        minItems: 1
        uniqueItems: true
      confidence_steps: {type: integer, minimum: 2}
      account:
        enum: [hierarchical, flat, uncoupled, mapped, heuristic, random]
    required: [design, subjects, responses]
  task:
    type: object
    additionalProperties: false
    properties:
      statistic:
        enum: [transitions, frequency]
      p_change: {type: number, minimum: 0, exclusiveMaximum: 1}
      changes:
        enum: [coupled, independent]
      max_chunk: {type: integer, minimum: 2}
    required: [statistic, p_change]
  observer:
    type: object
    additionalProperties: false
    properties:
      model:
        enum: [hierarchical, uncoupled, flat]
      statistic:
        enum: [transitions, frequency]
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
  exclude_below:
    type: [number, 'null']
    minimum: -1
    maximum: 1
  columns:
    type: object
    additionalProperties: false
    properties:
      subject:
        type: [string, 'null']
      block:
        type: [string, 'null']
      trial:
        type: [string, 'null']
      stimulus:
        type: [string, 'null']
      estimate:
        type: [string, 'null']
      confidence:
        type: [string, 'null']
      generative_a:
        type: [string, 'null']
      generative_b:
        type: [string, 'null']
      generative_a_after_a:
        type: [string, 'null']
      generative_b_after_a:
        type: [string, 'null']
      generative_a_after_b:
        type: [string, 'null']
      generative_b_after_b:
        type: [string, 'null']
      change:
        type: [string, 'null']
      reported_change:
        type: [string, 'null']
      reported_position:
        type: [string, 'null']
      reported_lag:
        type: [string, 'null']
      modality:
        type: [string, 'null']
      estimate_rt:
        type: [string, 'null']
      confidence_rt:
        type: [string, 'null']
      streak:
        type: [string, 'null']
  conditions:
    type: object
    propertyNames: {pattern: '^[a-z][a-z0-9_]*$'}
    additionalProperties: {type: string}
  labels:
    type: object
    additionalProperties:
      type: object
      additionalProperties: {type: string}
  where:
    type: object
    minProperties: 1
    additionalProperties:
      type: [string, array]
      items: {type: string}
  rows:
    type: object
    additionalProperties: false
    properties:
      stimulus:
        type: object
        minProperties: 1
        additionalProperties:
          type: [string, array]
          items: {type: string}
      estimate:
        type: object
        minProperties: 1
        additionalProperties:
          type: [string, array]
          items: {type: string}
      confidence:
        type: object
        minProperties: 1
        additionalProperties:
          type: [string, array]
          items: {type: string}
    required: [stimulus]
  stored_apart:
    type: object
    additionalProperties: false
    properties:
      estimate: {type: string}
      confidence: {type: string}
      estimate_rt: {type: string}
      confidence_rt: {type: string}
      change: {type: string}
      reported_change: {type: string}
      reported_position: {type: string}
      reported_lag: {type: string}
  variable: {type: string}
  sheet: {type: string}
  encoding: {type: string}
  separator: {type: string, minLength: 1, maxLength: 1}
  decimal:
    enum: [., ',']
  missing:
    type: array
    items: {type: string}
    minItems: 1
    uniqueItems: true
  stimulus_a: {type: string}
  stimulus_b: {type: string}
  scales:
    type: object
    additionalProperties: false
    properties:
      estimate:
        type: array
        items: {type: number}
        minItems: 2
        maxItems: 2
      confidence:
        type: array
        items: {type: number}
        minItems: 2
        maxItems: 2
      generative:
        type: array
        items: {type: number}
        minItems: 2
        maxItems: 2
  estimate_of:
    enum: [a, b, repetition]
  estimate_timing:
    enum: [after, before]
  rt_unit:
    enum: [s, ms]
  first_trial: {type: integer, minimum: 0, maximum: 1}
  split_subject_runs: {type: boolean}
  renumber_subjects: {type: boolean}
  derive_changes: {type: boolean}
required: [task]
dependentRequired:
  url: [file, sha256]
