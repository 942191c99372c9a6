#!/usr/bin/env bash
# fuzz.sh [TARGET...] [-LIBFUZZER_OPTION...], which `./run fuzz` starts once it has built the fuzzer.
set -euo pipefail
fuzzer=build/fuzz/bin/fracas-fuzz
targets=() options=() failed=()
for word in "$@"; do
  if [[ $word == -* ]]; then options+=("$word"); else targets+=("$word"); fi
done
((${#targets[@]})) || mapfile -t targets < <("$fuzzer")

# Most targets write each input to a file.
export TMPDIR=/dev/shm
for target in "${targets[@]}"; do
  folder=build/fuzz/runs/$target
  mkdir -p "$folder/corpus"
  # Leaks are looked for once, at the end: after each input it would take most of the time.
  FRACAS_FUZZ=$target "$fuzzer" -max_total_time=600 -timeout=30 -max_len=32768 -close_fd_mask=1 \
    -detect_leaks=0 -artifact_prefix="$folder/" "${options[@]}" "$folder/corpus" 2>"$folder/output" ||
    failed+=("$folder/output")
  echo "$target: $(tail -n 1 "$folder/output")"
done
((${#failed[@]} == 0)) || { printf 'See %s\n' "${failed[@]}" >&2 && exit 1; }
