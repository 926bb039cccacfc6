# Copy this file into a new folder under data/, with the subjects' files.
title: The study planned in plan
file: '**/*subject-*.csv'
simulated_files: '*_simulated*'
where: {phase: main}
rt_unit: ms
columns: {estimate: estimate, estimate_rt: estimate_rt}
task: {statistic: transitions, p_change: '0.05'}
