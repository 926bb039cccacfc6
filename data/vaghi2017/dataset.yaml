title: Vaghi et al. (2017)
credit: >-
  Vaghi, Luyckx, Sule, Fineberg, Robbins & De Martino (2017), Neuron 96, 348–354,
  doi:10.1016/j.neuron.2017.09.006. No licence is stated.
lab: De Martino and Robbins
procedure: >-
  Particles landed on a circle, around a mean that changed about every 8 trials. Before each one, people
  placed a bucket and rated how confident they were of a catch. Half had obsessive-compulsive disorder.
finding: >-
  Patients moved their bucket further after an error than controls did. By the authors' measure, which ignores
  a move's direction, the mean learning rates were 0.52 and 0.31. The patients' confidence followed the
  changes as the controls' did, and so went less closely with their moves.
notes: >-
  The ratings are of catching the particle, and not of knowing the mean, and people saw and scored each catch.
source: original
role: vaghi2017
file: Vortex_ocd_fulldata.mat
url: https://raw.githubusercontent.com/BDMLab/Vaghi_Luyckx_et_al_2017/b7ad2658de45911bd5b600693c98b5c9da88798d/Data/Behavioural/Vortex_ocd_fulldata.mat
sha256: 5035efbd7d3ada95b523d9b0b2541771aa014d113895ceeab0d3990128c82942
task: {statistic: mean, p_change: 1/8, noise: 12, period: 360}
columns:
  subject: data.sub
  block: data.block
  trial: data.trial
  stimulus: stim.samples
  estimate: data.bucketPosition
  confidence: data.confidence
  estimate_rt: data.bucketRT
  confidence_rt: data.betRT
  generative_mean: stim.refLocation
  change: stim.change
estimate_timing: before
scales: {confidence: [1, 100]}
missing: {estimate_rt: [0]}
groups: {group: data.group}
labels: {group: {0: patient, 1: control}}
healthy: {group: control}
models: [hierarchical, flat, delta]
contrasts: [learning_rate.mean, confidence.mean, confidence.weight, confidence.coupling]
