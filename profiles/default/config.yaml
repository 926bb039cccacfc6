cores: all
rerun-incomplete: true # resume after an interruption
# Not `code`, which goes by a script's date. Each rule has its code's content among its parameters.
rerun-triggers: [mtime, params, input, software-env]
scheduler: greedy # the default solves a linear programme before every job
