#!/usr/bin/env bash
# What install_test.sh and check-packages share. It moves to an empty folder outside the checkout.
set -euo pipefail
unset "${!ACDREAM_@}"
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND...: shows its output only if it fails. The output stays in the file `said`.
quietly() {
    "$@" >said 2>&1 || fail "$* said: $(cat said)"
}

# says TEXT COMMAND...
says() {
    quietly "${@:2}"
    grep -qF -- "$1" said || fail "${*:2} did not say '$1', but: $(cat said)"
}

# walk_the_tour PREFIX: leaves its trace in tour.csv.
walk_the_tour() {
    says '"outcome": "done"' "$1/bin/acdream" walk "$1/share/acdream/demo/tour.txt" --json \
        --trace tour.csv
}

# use_from_cmake DEMO-FOLDER CMAKE-FLAG...: builds another project in `built`, and runs it.
use_from_cmake() {
    rm -rf consumer built
    cp -r "$checkout/tests/package/consumer" .
    cp "$checkout/examples/walk.c" consumer
    quietly cmake -S consumer -B built "${@:2}"
    quietly cmake --build built --parallel "$(nproc)"
    for library in acdream static; do
        says "entered 0xA9B40100" "built/walk_$library" "$1"
        quietly "built/replay_$library" "$1" tour.csv
    done
}
