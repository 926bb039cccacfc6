# Each job takes one core, and each rule declares its memory and time.
# Add your site's account and partition with
# --default-resources slurm_account=NAME slurm_partition=NAME.
executor: slurm
jobs: 50
latency-wait: 60
show-failed-logs: true
