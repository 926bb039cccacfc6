# pilot.csv: 2,281 rows
#   participant      2,280 given, 6 distinct: simulated-1, simulated-2, simulated-3, simulated-4
#   session          2,280 given, 2 distinct: 1, 2
#   trials.thisN     2,280 given, 190 distinct: 0, 1, 2, 3
#   tone             2,280 given, 2 distinct: high, low
#   slider.response  283 given, 94 distinct: 31, 39, 71, 61
#   slider.rt        283 given, 177 distinct: 1.68, 2.36, 3.8, 1.71
#   conf.response    283 given, 7 distinct: 3, 2, 1, 4

# A draft: check every guess. Nothing in a file tells the task, or what an estimate is of.
title: pilot
file: pilot.csv # beside this descriptor; a glob takes many files
columns:
  subject: participant # guess
  block: session # guess
  trial: trials.thisN # guess
  estimate_rt: slider.rt # guess
  confidence: conf.response # guess
  estimate: slider.response # guess
  stimulus: tone # guess
task:
  statistic: transitions # guess
  p_change: 1/75 # guess
stimulus_a: high # guess
scales:
  estimate: [0, 100] # guess
  confidence: [1, 7] # guess
rt_unit: s # guess
estimate_of: a # guess
estimate_timing: after # guess
source: simulated
