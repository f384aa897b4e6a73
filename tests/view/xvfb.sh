# shellcheck shell=bash
# For a test that drives a real window: starts Xvfb, in the scratch folder that is the second argument.
command -v Xvfb > /dev/null && command -v xdotool > /dev/null || exit 77
rm -rf "$2" && mkdir -p "$2" && cd "$2" || exit

fail() {
    echo "FAILED: $1"
    cat log
    exit 1
}

# Waits for a line that comes after the one last waited for.
seen=0
await() {
    local at
    for _ in $(seq 600); do
        at=$(tail -n "+$((seen + 1))" log | grep -n -m 1 -- "$1" | cut -d : -f 1)
        if [ -n "$at" ]; then
            seen=$((seen + at))
            return
        fi
        sleep 0.1
    done
    fail "nothing said '$1'"
}

trap 'kill $(jobs -p) 2> /dev/null || true' EXIT
: > log
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>> log 2> xvfb.log &
await '^[0-9]'
DISPLAY=":$(head -n 1 log)"
# Mesa and D-Bus leak when SDL unloads them. The tests with no display look for our own leaks.
export DISPLAY SDL_VIDEODRIVER=x11 LSAN_OPTIONS=detect_leaks=0
export XDG_CONFIG_HOME=$PWD
