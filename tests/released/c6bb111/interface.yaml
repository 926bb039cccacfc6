arguments:
  Learner: [name, infer, parameters, options, check, configured, function, sweep]
  Parameter: [low, high, log, default, setting, whole]
  Result: [statistics, tables]
  Trace: [stimuli, first, statistic, beliefs, symbols]
  analyse: [study, analyses, fits, tables]
  analysis: [name, needs, tests, tables, fields]
  change_probability: [stimuli, p_change, window, statistic, prior_range]
  check_learner: [model, seed]
  collinearity: [table]
  compare: [fits]
  contrast: [study, fits]
  fit: [study, models, response, by, cross_validate, recover]
  learner: [parameters]
  load: [data, config, keys]
  observe: [stimuli, model, statistic, p_change, grid, prior_range, lookahead, leak, prior_count, order, symbols,
    parameters]
  plot: [study, figure, fits]
  power: [like, tests, accounts, parameters, subjects, task, noise, config]
  recovery: [like, models, task, config]
  regressors: [study, model, parameters, response]
  simulate: [like, model, parameters, subjects, task, noise, habits, config]
  subject_table: [study, fits]
  t_test: [name, subjects, against, one_tailed]
columns:
  fits: [subject, model, response, parameter, mse, parameter_name, at_bound, cv_mse, n, source, log_likelihood,
    bic, learner, statistic, unrecoverable, p_change, leak, rate]
  statistics: [test, value, sem, t, df, p, low, high, effect_size, n, p_error, left_out, note, source, description,
    about]
  traces: [subject, block, trial, stimulus, estimate, confidence, irrelevant_estimate, irrelevant_confidence, p_a_given_a,
    p_a_given_b, surprise, prediction_error, entropy, revision, log_evidence, source]
rules: [all, analyse_cohorts, analyse_dataset, analyse_simulated_subjects, await_tables, baseline, benchmark_folds,
  calibrate, check, check_robustness, compare_algorithms, draw_figure, export_sequences, fetch_raw, figures, fit_benchmark,
  gather_evidence, judge_claims, learners, plan, power, public, read_trials, recover,
  recover_design, recover_learner, recover_model, simulate_accounts, simulate_learners, simulate_models, simulate_power,
  simulate_readings, simulate_trials, summarise_learners, summarise_power, trace_observer, tune_learners, write_dataset_report,
  write_regressors, write_report]
