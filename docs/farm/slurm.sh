#!/usr/bin/env bash
# Distributes a squall command over a Slurm job array, waits, and merges into DIRECTORY/merged.
# Usage: slurm.sh SHARDS DIRECTORY test|render|sweep ARGUMENT...
# For render and sweep, put the output in DIRECTORY/shards. SBATCH_PARTITION and sbatch's other variables apply.
set -euo pipefail
squall=${SQUALL:-squall}

if [[ ${1:-} == --task ]]; then
  shards=$2 directory=$3
  shift 3
  options=(--shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}")
  [[ $1 == test ]] && options+=(--report "$directory/shards/$SLURM_ARRAY_TASK_ID")
  exec "$squall" "$@" "${options[@]}"
fi

shards=${1:?usage: slurm.sh SHARDS DIRECTORY COMMAND ARGUMENT...} directory=${2:?} command=${3:?}
parts=("$directory/shards")
if [[ $command == test ]]; then
  parts=()
  for ((index = 1; index <= shards; ++index)); do
    parts+=("$directory/shards/$index")
    # Otherwise merge would use an earlier run's report for a task that crashes.
    rm -f "$directory/shards/$index/results.json"
  done
fi
mkdir -p "$directory/logs"

# A failed case fails its task. The merge reports it, and also any shard that is missing.
sbatch --wait --job-name squall --array "1-$shards" --cpus-per-task "${CPUS:-1}" --output "$directory/logs/%a.log" \
  "$0" --task "$@" || [[ $command == test ]]
exec "$squall" merge "${parts[@]}" --report "$directory/merged"
