#!/bin/bash
# Writes levels.txt from dictionary.txt and Debian's scowl package. Run it from this directory.
set -euo pipefail
rank=0
for level in 10 20 35 40 50 55 60 70; do
  cat /usr/share/dict/scowl/{english,american}-words.$level | sed "s/^/$rank /"
  rank=$((rank + 1))
done | LC_ALL=C awk '
  NR == FNR { if (!($2 in rank)) rank[$2] = $1; next }
  function has(stem) { return length(stem) > 2 && stem in rank }
  {
    n = length($0)
    plural = $0 ~ /[^s]s$/ && (has(substr($0, 1, n - 1)) || $0 ~ /es$/ && (has(substr($0, 1, n - 2)) || has(substr($0, 1, n - 3) "y")))
    stem = $0; tense = sub(/(ed|ing)$/, "", stem) && (has(stem) || has(stem "e") || has(substr(stem, 1, length(stem) - 1)))
    printf "%d%s", rank[$0] + 2 * (plural || tense), FNR % 100 ? "" : "\n"
  }
  END { print "" }' - dictionary.txt > levels.txt
