# Written by conflearn.pipeline.reference, for editors.
$defs:
  Bonus:
    additionalProperties: false
    properties:
      most: {description: What perfect predictions would earn, exclusiveMinimum: 0,
        title: Most, type: number}
      currency: {description: 'As subjects should read it, such as `GBP`', title: Currency,
        type: string}
    required: [most, currency]
    title: Bonus
    type: object
  Check:
    additionalProperties: false
    properties:
      question: {title: Question, type: string}
      right: {title: Right, type: string}
      wrong:
        items: {type: string}
        title: Wrong
        type: array
    required: [question, right, wrong]
    title: Check
    type: object
  Completion:
    additionalProperties: false
    properties:
      finished: {default: '', description: 'A code to show, or an address to go to,
          once the study is finished', title: Finished, type: string}
      declined: {default: '', description: 'Likewise, if consent is refused', title: Declined,
        type: string}
      failed_check: {default: '', description: 'Likewise, if the check of understanding
          is failed', title: Failed Check, type: string}
    title: Completion
    type: object
  Differences:
    additionalProperties: false
    properties:
      by: {description: Its name, pattern: '^[a-z][a-z0-9_]*$', title: By, type: string}
      values:
        additionalProperties:
          additionalProperties: {type: number}
          type: object
        description: 'For each level, the values that differ there: `{control: {},
          patient: {rate: 0.2}}`'
        minProperties: 2
        title: Values
        type: object
    required: [by, values]
    title: Differences
    type: object
  Experiment:
    additionalProperties: false
    properties:
      consent: {default: '', description: 'Your consent form, as plain text; a blank
          line starts a paragraph', title: Consent, type: string}
      instructions:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: Pages of your own, in place of those for the design
        title: Instructions
      checks:
        anyOf:
        - items: {$ref: '#/$defs/Check'}
          type: array
        - {type: 'null'}
        default: null
        description: 'Questions on them, likewise: `[{question: ..., right: ..., wrong:
          [...]}]`'
        title: Checks
      wording:
        additionalProperties: {type: string}
        default: {}
        description: Any other [text on a screen](experiment.md#wording), by its name
        title: Wording
        type: object
      language: {default: en, description: 'Of that text, for screen readers', title: Language,
        type: string}
      modalities:
        anyOf:
        - items:
            enum: [visual, auditory]
            type: string
          type: array
        - {type: 'null'}
        default: null
        description: '`visual`, `auditory`, or both in turn. By default, the design''s,
          or else `visual`'
        title: Modalities
      visual:
        default: [dots_left, dots_right]
        description: 'Stimuli A and B: these tilted lines, image files, or any short
          text'
        maxItems: 2
        minItems: 2
        prefixItems:
        - {type: string}
        - {type: string}
        title: Visual
        type: array
      auditory:
        default: [vowel_a, vowel_o]
        description: 'Likewise: these vowels, sound files, or tones such as `[400
          Hz, 700 Hz]`'
        maxItems: 2
        minItems: 2
        prefixItems:
        - {type: string}
        - {type: string}
        title: Auditory
        type: array
      stimulus_ms: {default: 1000, description: How long a visual stimulus stays,
        minimum: 1, title: Stimulus Ms, type: integer}
      gap_ms: {default: 400, description: From then until the next stimulus, minimum: 0,
        title: Gap Ms, type: integer}
      keys:
        default: [f, j]
        description: For the left and the right stimulus, in choices and reactions
        maxItems: 2
        minItems: 2
        prefixItems:
        - {type: string}
        - {type: string}
        title: Keys
        type: array
      report_key: {default: space, description: For reporting a change, title: Report
          Key, type: string}
      training:
        $ref: '#/$defs/Training'
        default: {stimuli: 60, responses: null, confidence_steps: null, ask_which: false}
        description: A block before the study's own, which is saved but not analysed
      check_attempts:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: At the check of understanding; 2 with `completion.failed_check`,
          and otherwise without limit
        title: Check Attempts
      attention_checks: {default: 1, description: In each of the study's own blocks,
        maximum: 5, minimum: 0, title: Attention Checks, type: integer}
      bonus:
        anyOf:
        - {$ref: '#/$defs/Bonus'}
        - {type: 'null'}
        default: null
        description: '[A payment for accuracy](experiment.md#payment)'
      replace_dropouts: {default: true, description: Whether the protocol says that
          a dropout is replaced, title: Replace Dropouts, type: boolean}
      id_from: {default: PROLIFIC_PID, description: 'The part of the link that holds
          [a recruitment site''s id](experiment.md#links)', title: Id From, type: string}
      completion:
        $ref: '#/$defs/Completion'
        default: {finished: '', declined: '', failed_check: ''}
        description: How a subject gets back to that site
      send_to: {default: '', description: '`jatos`, `datapipe`, or the address of
          [your own server](experiment.md#where-the-data-go)', title: Send To, type: string}
      datapipe_id: {default: '', description: The experiment's ID on DataPipe, title: Datapipe
          Id, type: string}
      datapipe_url: {default: 'https://pipe.jspsych.org/api/data/', description: Where
          DataPipe takes files, title: Datapipe Url, type: string}
    title: Experiment
    type: object
  GroupFitChoice:
    additionalProperties: false
    properties:
      models:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: The learners that are compared; those under `models` by default
        title: Models
      in_report: {default: true, description: 'False spares the report the wait, and
          leaves it without a comparison of learners', title: In Report, type: boolean}
      factors:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: The groups, conditions and covariates that have effects; all
          by default, and `[]` for none
        title: Factors
      together: {default: false, description: 'Fit all responses together, with one
          set of the learner''s parameters', title: Together, type: boolean}
      sessions:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A condition whose two levels test reliability, in place of two
          halves
        title: Sessions
    title: GroupFitChoice
    type: object
  Groups:
    additionalProperties: false
    properties:
      by: {description: Its name, pattern: '^[a-z][a-z0-9_]*$', title: By, type: string}
      values:
        additionalProperties:
          additionalProperties:
            anyOf:
            - {type: number}
            - additionalProperties: {type: number}
              type: object
          type: object
        description: 'For each group, the values that differ there: `{control: {},
          patient: {rate: 0.2}}`. One may go by condition: `{rate: {volatile: 0.2}}`'
        minProperties: 2
        title: Values
        type: object
      sizes:
        additionalProperties: {minimum: 1, type: integer}
        default: {}
        description: 'Their relative sizes, if unequal: `{control: 2, patient: 1}`'
        title: Sizes
        type: object
    required: [by, values]
    title: Groups
    type: object
  ObserverChoice:
    additionalProperties: {type: number}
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
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: a learner's name; the task's ideal observer by default
        title: Model
      statistic:
        anyOf:
        - enum: [transitions, frequency, mean]
        - {type: 'null'}
        default: null
        description: what it learns; the task's statistic by default
        title: Statistic
    title: ObserverChoice
    type: object
  Regressors:
    additionalProperties: false
    properties:
      model:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The learner; the dataset's observer by default
        title: Model
      parameters:
        default: task
        description: '`task` for those that suit the task, `fitted` for each subject''s
          own, or `posterior` for a mean over the subject''s posterior in a group
          fit'
        enum: [task, fitted, posterior]
        title: Parameters
        type: string
      response:
        anyOf:
        - enum: [estimate, confidence, choice, stimulus_rt]
          type: string
        - {type: 'null'}
        default: null
        description: What they are fitted to; by default, the first of `estimate`,
          `confidence`, `choice` and `stimulus_rt`
        title: Response
      modelled:
        anyOf:
        - items: {type: string}
          type: array
        - {type: 'null'}
        default: null
        description: Those that you will put in one model, whose variance inflation
          is given; all by default
        title: Modelled
      desc:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The label after `desc-` in each file's name; `conflearn` by default
        title: Desc
    title: Regressors
    type: object
  Simulation:
    additionalProperties: false
    properties:
      design:
        default: periodic
        description: '`periodic` questions; sequences selected for `streaks`, with
          a question on either side; or [`optimised`](designs.md) to tell the `models`
          apart'
        enum: [periodic, streaks, optimised]
        title: Design
        type: string
      measure:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A parameter of the `account`, for an optimised design to measure
          instead
        title: Measure
      subjects: {description: How many, maximum: 10000, minimum: 2, title: Subjects,
        type: integer}
      responses:
        description: Of `estimate`, `confidence`, `change_reports`, `reaction_times`
          (of ratings), `choice` and `stimulus_rt`
        items:
          enum: [estimate, confidence, change_reports, reaction_times, choice, stimulus_rt]
          type: string
        title: Responses
        type: array
      confidence_steps:
        anyOf:
        - {ge: 2, type: integer}
        - {type: 'null'}
        default: null
        description: Steps of the confidence scale, if discrete
        title: Confidence Steps
      account: {default: hierarchical, description: 'A learner''s name, or an [account](methods.md#simulated-subjects)',
        title: Account, type: string}
      parameters:
        additionalProperties: {type: number}
        default: {}
        description: Values for that learner, for its response models or for the config's
          `responses`
        title: Parameters
        type: object
      spread: {default: 0.0, description: 'SD, between subjects, of the logarithm
          of a factor on each value given', minimum: 0, title: Spread, type: number}
      blocks:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: A subject; by default, as under the config's `design`
        title: Blocks
      stimuli:
        anyOf:
        - {ge: 20, le: 2000, type: integer}
        - {type: 'null'}
        default: null
        description: A block; likewise
        title: Stimuli
      question_interval:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: The mean number of stimuli between ratings; likewise, but 1 for
          a changing mean
        title: Question Interval
      groups:
        anyOf:
        - {$ref: '#/$defs/Groups'}
        - {type: 'null'}
        default: null
        description: Groups, which differ in any of those values
      conditions:
        anyOf:
        - {$ref: '#/$defs/Differences'}
        - {type: 'null'}
        default: null
        description: Conditions, which take turns by block and differ likewise
      traits:
        default: {}
        description: 'Covariates, each with what one SD of it adds to the logarithm
          of a value, in all conditions or in some: `{anxiety: {rate: {volatile: -0.3}}}`'
        patternProperties:
          ^[a-z][a-z0-9_]*$:
            additionalProperties:
              anyOf:
              - {type: number}
              - additionalProperties: {type: number}
                type: object
            type: object
        title: Traits
        type: object
    required: [subjects, responses]
    title: Simulation
    type: object
  Task:
    additionalProperties: false
    properties:
      statistic:
        description: '`frequency` if one probability of A governs the stimuli, `transitions`
          if it depends on the last, or `mean` if they are [real values around a mean](means.md)'
        enum: [transitions, frequency, mean]
        title: Statistic
      p_change:
        description: 'The probability of any change at each stimulus; 0 for a task
          without changes. If it differs by condition, `{by: regime, values: {stable:
          0, volatile: 0.05}}`'
        title: P Change
        type: [number, string, object]
      noise:
        default: null
        description: 'For a mean, the SD of outcomes around it. If it differs by condition,
          `{by: level, values: {low: 10, high: 25}}`'
        title: Noise
        type: [number, string, object]
      prior_range:
        anyOf:
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {type: number}
          - {type: number}
          type: array
        - {type: 'null'}
        default: null
        description: For a mean on a line, the ends between which it is drawn
        title: Prior Range
      period:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: For a mean on a circle, the circle's length, such as 360
        title: Period
      options:
        anyOf:
        - {ge: 2, le: 8, type: integer}
        - {type: 'null'}
        default: null
        description: For [a bandit](bandits.md), how many there are; by default, as
          many as its file shows
        title: Options
      changes:
        default: coupled
        description: '`independent` if a change moves one transition probability and
          not both. The observer is then the uncoupled one, at half of `p_change`'
        enum: [coupled, independent]
        title: Changes
        type: string
      max_chunk:
        anyOf:
        - {ge: 2, type: integer}
        - {type: 'null'}
        default: null
        description: The longest stretch without a change, if limited
        title: Max Chunk
    required: [statistic, p_change]
    title: Task
    type: object
  Training:
    additionalProperties: false
    properties:
      stimuli: {default: 60, description: Its length; 0 for no training, maximum: 2000,
        minimum: 0, title: Stimuli, type: integer}
      responses:
        anyOf:
        - items:
            enum: [estimate, confidence, change_reports, reaction_times, choice, stimulus_rt]
            type: string
          type: array
        - {type: 'null'}
        default: null
        description: What it asks for; by default, what the study does
        title: Responses
      confidence_steps:
        anyOf:
        - {ge: 2, type: integer}
        - {type: 'null'}
        default: null
        description: Likewise; `null` for a continuous scale
        title: Confidence Steps
      ask_which: {default: false, description: A report of a change also says which
          transition probability changed, title: Ask Which, type: boolean}
    title: Training
    type: object
additionalProperties: false
properties:
  title: {default: '', description: For figures and the report, title: Title, type: string}
  credit: {default: '', description: Whose data these are, title: Credit, type: string}
  lab: {default: '', description: 'The group that collected them, so that the replication
      can count independent groups', title: Lab, type: string}
  procedure: {default: '', description: 'What the subjects did, in a sentence or two
      for a reader of the reports', title: Procedure, type: string}
  legend: {default: '', description: 'What the stimuli, and the levels of any group
      or condition, stand for', title: Legend, type: string}
  notes: {default: '', description: What a reader of the report should know of them,
    title: Notes, type: string}
  finding: {default: '', description: 'What their authors found, for the report to
      set beside its own contrasts', title: Finding, type: string}
  source:
    default: human
    description: '`human`, `simulated`, or `original`: the data of the study in `role`,
      which alone give verdicts'
    enum: [human, original, simulated]
    title: Source
    type: string
  role:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The [published study](verdicts.md#roles) that this one is or repeats,
      whose observer it then gets
    title: Role
  control:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The name of the paired control dataset
    title: Control
  task: {$ref: '#/$defs/Task', description: How the stimuli were drawn}
  observer:
    $ref: '#/$defs/ObserverChoice'
    default:
      p_change: null
      grid: null
      prior_range: [0.0, 1.0]
      lookahead: false
      leak: 20.3
      prior_count: 1.0
      model: null
      statistic: null
    description: The observer that responses are compared with
  models:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: The learners to fit. A name may end in `_frequency`, `_transitions`,
      or `_order2` to `_order4`. By default, the hierarchical, uncoupled and flat
      models on both statistics; for a mean, `hierarchical`, `flat` and `delta`
    title: Models
  response_models:
    additionalProperties: {type: string}
    default: {}
    description: 'The [response model](fitting.md#response-models) of any response,
      built in or your own: `{estimate: sticky}`'
    title: Response Models
    type: object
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
    description: 'The range that a fit searches, for a learner or a response model:
      `{delta: {rate: [0.01, 1]}}`'
    title: Ranges
    type: object
  analyses:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: '[Analyses of your own](extending.md) to run beside the others'
    title: Analyses
  exclude_below:
    anyOf:
    - {ge: -1, le: 1, type: number}
    - {type: 'null'}
    default: null
    description: Exclude subjects whose estimates correlate less than this with the
      observer's
    title: Exclude Below
  exclude_subjects:
    default: []
    description: 'Exclude these subjects, by their names in the results: `[7, 12]`'
    items: {type: string}
    title: Exclude Subjects
    type: array
  healthy:
    default: {}
    description: 'In a study with patients, the group on which the papers'' claims
      are judged: `{group: control}`'
    patternProperties:
      ^[a-z][a-z0-9_]*$: {type: string}
    title: Healthy
    type: object
  contrasts:
    anyOf:
    - items: {type: string}
      type: array
    - {type: 'null'}
    default: null
    description: The measures to [contrast](studies.md#contrasts), where `*` is any
      text; all by default
    title: Contrasts
  adjust_for:
    default: []
    description: The covariates and groups that those contrasts are [adjusted for](studies.md#contrasts)
    items: {type: string}
    title: Adjust For
    type: array
  group_fit:
    $ref: '#/$defs/GroupFitChoice'
    default: {models: null, in_report: true, factors: null, together: false, sessions: null}
    description: '[The fit of all subjects at once](fitting.md)'
  regressors:
    $ref: '#/$defs/Regressors'
    default: {model: null, parameters: task, response: null, modelled: null, desc: null}
    description: '[For imaging](studies.md#regressors-for-fmri-and-eeg)'
  simulate:
    anyOf:
    - {$ref: '#/$defs/Simulation'}
    - {type: 'null'}
    default: null
    description: A planned study, with simulated subjects. A `file` then holds [its
      sequences](designs.md#your-own-sequences)
  experiment:
    $ref: '#/$defs/Experiment'
    default:
      consent: ''
      instructions: null
      checks: null
      wording: {}
      language: en
      modalities: null
      visual: [dots_left, dots_right]
      auditory: [vowel_a, vowel_o]
      stimulus_ms: 1000
      gap_ms: 400
      keys: [f, j]
      report_key: space
      training: {ask_which: false, confidence_steps: null, responses: null, stimuli: 60}
      check_attempts: null
      attention_checks: 1
      bonus: null
      replace_dropouts: true
      id_from: PROLIFIC_PID
      completion: {declined: '', failed_check: '', finished: ''}
      send_to: ''
      datapipe_id: ''
      datapipe_url: https://pipe.jspsych.org/api/data/
    description: How that study [runs in a browser](experiment.md)
  file: {default: '', description: 'The raw file beside the descriptor, or a [pattern](descriptor.md#files-and-rows)',
    title: File, type: string}
  url:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Where `./run public` finds the file
    title: Url
  sha256:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The file's checksum
    title: Sha256
  simulated_files: {default: '', description: 'For files from the experiment page,
      a pattern for the names of rehearsals. If the files match it, `source` is `simulated`',
    title: Simulated Files, type: string}
  encoding: {default: utf-8-sig, description: 'Of a text file. The default is UTF-8,
      with or without a byte-order mark', title: Encoding, type: string}
  separator:
    anyOf:
    - {maxLength: 1, minLength: 1, type: string}
    - {type: 'null'}
    default: null
    description: If the file leaves it unclear
    title: Separator
  decimal:
    anyOf:
    - enum: [., ',']
      type: string
    - {type: 'null'}
    default: null
    description: The decimal mark, if the file leaves it unclear
    title: Decimal
  sheet:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Of a workbook, if several could hold the data
    title: Sheet
  variable:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The matrix or struct of a [MAT file](descriptor.md#mat-files)
    title: Variable
  matrix:
    anyOf:
    - enum: [trials_by_blocks, blocks_by_trials]
      type: string
    - {type: 'null'}
    default: null
    description: '`trials_by_blocks` or `blocks_by_trials`, for [text matrices](descriptor.md#text-matrices)'
    title: Matrix
  where:
    additionalProperties:
      anyOf:
      - {type: string}
      - items: {type: string}
        type: array
    default: {}
    description: 'Keep the rows with these values: `{phase: main, group: [a, b]}`'
    minProperties: 1
    title: Where
    type: object
  rows:
    additionalProperties:
      additionalProperties:
        anyOf:
        - {type: string}
        - items: {type: string}
          type: array
      minProperties: 1
      type: object
    default: {}
    description: Which rows are a `stimulus`, an `estimate`, a `confidence` or a `choice`,
      [as in jsPsych](descriptor.md#jspsych)
    title: Rows
    type: object
  split_subject_runs: {default: false, description: 'Start a new subject wherever
      an id comes up anew, or its trials start again in another file', title: Split
      Subject Runs, type: boolean}
  renumber_subjects: {default: false, description: 'Number subjects by first appearance,
      which keeps ids out of results', title: Renumber Subjects, type: boolean}
  first_trial:
    anyOf:
    - {ge: 0, le: 1, type: integer}
    - {type: 'null'}
    default: null
    description: 0 or 1. Needed only for trial numbers in `stored_apart`, or reported
      positions without a trial column
    title: First Trial
  columns:
    additionalProperties:
      anyOf:
      - {type: string}
      - items: {type: string}
        type: array
      - {type: 'null'}
    default: {}
    description: The file's name, or its number from 1, for each of [our columns](descriptor.md#columns).
      `subject` and `block` may list several
    title: Columns
    type: object
  stored_apart:
    additionalProperties: {type: string}
    default: {}
    description: In a MAT file, the trial numbers of responses that are stored for
      their own trials only
    title: Stored Apart
    type: object
  conditions:
    default: {}
    description: 'Labels that vary within subjects, as `our_name: theirs`'
    patternProperties:
      ^[a-z][a-z0-9_]*$: {type: string}
    title: Conditions
    type: object
  groups:
    default: {}
    description: Labels that vary between subjects, likewise
    patternProperties:
      ^[a-z][a-z0-9_]*$: {type: string}
    title: Groups
    type: object
  covariates:
    default: {}
    description: One number a subject, likewise
    patternProperties:
      ^[a-z][a-z0-9_]*$: {type: string}
    title: Covariates
    type: object
  inputs:
    default: {}
    description: Numbers on each trial, for [a model of your own](extending.md#choices-and-inputs),
      likewise
    patternProperties:
      ^[a-z][a-z0-9_]*$: {type: string}
    title: Inputs
    type: object
  participants: {default: '', description: 'A table beside the descriptor, with one
      row a subject, that holds the groups and covariates', title: Participants, type: string}
  participants_id:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: Its column of subjects, if their labels do not show which it is
    title: Participants Id
  labels:
    additionalProperties:
      additionalProperties: {type: string}
      type: object
    default: {}
    description: 'Names for codes in `subject`, `block`, `modality`, `streak`, `choice`,
      a condition or a group: `{modality: {1: auditory, 2: visual}}`'
    title: Labels
    type: object
  stimulus_a:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The value that means A; `A` by default
    title: Stimulus A
  stimulus_b:
    anyOf:
    - {type: string}
    - {type: 'null'}
    default: null
    description: The value that means B; the other value by default
    title: Stimulus B
  stimuli:
    anyOf:
    - items: {type: string}
      maxLength: 26
      minLength: 2
      type: array
    - {type: 'null'}
    default: null
    description: In place of those two, the values that mean A, B, C and so on
    title: Stimuli
  scales:
    additionalProperties:
      maxItems: 2
      minItems: 2
      prefixItems:
      - {type: number}
      - {type: number}
      type: array
    default: {}
    description: Ends of the `estimate`, `confidence` and `generative` scales, such
      as `[0, 100]`; `[0, 1]` by default. For a mean, only the slider's ends, if it
      passes the `prior_range`
    title: Scales
    type: object
  estimate_of:
    default: a
    description: '`a`, `b` or `repetition`'
    enum: [a, b, repetition]
    title: Estimate Of
    type: string
  estimate_timing:
    default: after
    description: '`after` or `before` its row''s stimulus. Responses given before
      move up a row; one before a block''s first stimulus follows no evidence, and
      is not used'
    enum: [after, before]
    title: Estimate Timing
    type: string
  choice_timing:
    default: after
    description: The same, for choices
    enum: [after, before]
    title: Choice Timing
    type: string
  confidence_timing:
    anyOf:
    - enum: [after, before]
      type: string
    - {type: 'null'}
    default: null
    description: The same, for confidence; by default as the estimate, or as the choice
      where there is none
    title: Confidence Timing
  reversed:
    additionalProperties:
      additionalProperties:
        anyOf:
        - {type: string}
        - items: {type: string}
          type: array
      minProperties: 1
      type: object
    default: {}
    description: 'The trials on which keys or a scale were [the other way round](descriptor.md#counterbalancing):
      `{choice: {keymap: jf}}`'
    title: Reversed
    type: object
  rt_unit:
    default: s
    description: '`s` or `ms`'
    enum: [s, ms]
    title: Rt Unit
    type: string
  onset_unit:
    default: s
    description: The same, for onsets and durations
    enum: [s, ms]
    title: Onset Unit
    type: string
  missing:
    default: []
    description: 'Further [codes for no response](descriptor.md#missed-responses):
      `[999]`, or `{confidence: [-1]}`'
    oneOf:
    - items: {type: string}
      type: array
    - additionalProperties:
        items: {type: string}
        type: array
      type: object
    title: Missing
  derive_changes: {default: false, description: Take changes from the generative probabilities,
    title: Derive Changes, type: boolean}
required: [task]
title: Descriptor
type: object
