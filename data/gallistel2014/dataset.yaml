title: Gallistel et al. (2014)
credit: >-
  Gallistel, Krishan, Liu, Miller & Latham (2014), Psychological Review 121, 96-123, as redistributed in
  TheComputationalBrain/adaptive_prob_learning. No licence is stated.
lab: Gallistel and Latham
procedure: >-
  People saw rings of two colours, drawn with one probability that changed about every 200 trials. They
  moved a slider whenever their estimate changed, and reported when they thought that the probability had.
  They gave no confidence.
notes: Changes are derived from the generative probability, since the file's own flags do not always line up with it.
file: Data.mat
url: https://raw.githubusercontent.com/TheComputationalBrain/adaptive_prob_learning/cc0dff6caca8364905d1676a2259c09061643ed1/data/GallistelPsychSci2014/Data.mat
sha256: 4e2271ffeaf96d112966b36210f4d6582b95b6501d14868bd59366fa0388815e
task: {statistic: frequency, p_change: 0.005}
variable: Data1
columns: {subject: 2, block: 3, stimulus: 4, estimate: 5, reported_change: 6, generative_a: 9}
stimulus_a: 1
derive_changes: true
observer: {grid: 20, lookahead: false} # the settings of the published fits
