cores: all
rerun-incomplete: true # resume after an interruption
scheduler: greedy # the default solves a linear programme before every job
quiet: [rules, host]
