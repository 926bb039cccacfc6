title: Mulders et al. (2023)
credit: >-
  Mulders, Seymour, Mouraux & Mancini (2023), PNAS, doi:10.1073/pnas.2212252120.
  Copyright (c) 2023 Dounia Mulders, MIT licence.
lab: Mancini and Seymour
procedure: >-
  People felt cool and hot stimuli, drawn from two transition probabilities that never changed within a
  block. Every 12 to 18 stimuli they gave an estimate and their confidence.
legend: >-
  Stimulus A is the cool one. The conditions differ in the chance of a cool stimulus after a cool one, and
  after a hot one: these are 0.3 and 0.7 in condition 1, 0.7 and 0.3 in 2, 0.7 and 0.7 in 3, 0.5 and 0.5 in 4,
  and 0.3 and 0.3 in 5.
notes: >-
  The ratings are the authors' own. The stimuli were not published: they are recovered from an observer's
  beliefs in the authors' file, and they give its 927 correlations a subject to within 1e-14. Four of the 31
  subjects cannot be recovered, because they were best fitted with perfect memory, so this sample favours
  forgetting. The order of the conditions, the reaction times and the stimuli after a block's last question
  are unknowable, and a missed answer looks like a rating of 50.
file: trials.csv
task: {statistic: transitions, p_change: 0}
columns: {generative_a_after_b: p1_given_2, generative_b_after_a: p2_given_1}
conditions: {condition: condition}
# The conditions differ only in their probabilities, which subjects were not told.
group_fit: {factors: []}
stimulus_a: 1 # cool; 2 is hot
scales: {estimate: [0, 100], confidence: [0, 100]}
