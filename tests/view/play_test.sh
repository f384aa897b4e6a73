#!/usr/bin/env bash
# `acdream play` with no display: play_test.sh ACDREAM SCRATCH_FOLDER
set -eu
acdream=$1
rm -rf "$2" && mkdir -p "$2" && cd "$2"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_RUNTIME_DIR=$PWD XDG_CONFIG_HOME=$PWD ACDREAM_DAT_DIR=demo

# expect STATUS TEXT OPTION...
expect() {
    local status=0 wanted=$1 text=$2
    shift 2
    "$acdream" play --size 64x36 "$@" > out 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" out; then
        echo "FAILED: play $* gave status $status, not $wanted with '$text':"
        cat out
        exit 1
    fi
}

echo "A script gives the same trace as in walk, which can be watched to the same place"
printf 'at cottage_outside\nto cottage_inside\njump\nwait 0.2\n' > script
end=$("$acdream" walk script --trace walked.csv | grep -o '0x.*')
expect 0 "$end" --script script --screenshot played.png --trace trace.csv
cmp walked.csv trace.csv
head -c 4 played.png | grep -q PNG
expect 0 "$end" --watch trace.csv --screenshot watched.png

echo "The probe prints what it does in walk"
ACDREAM_PROBE_INDOOR_BSP=1 "$acdream" walk script 2>&1 | grep indoor-walkable > walked.txt
ACDREAM_PROBE_INDOOR_BSP=1 expect 0 indoor-walkable --script script --screenshot played.png
grep indoor-walkable out | cmp walked.txt -

echo "A blocked script still leaves its picture"
printf 'at wedge\nto 0xA9B40033 [161.5 50 94]\n' > blocked
expect 1 '"outcome": "blocked"' --script blocked --screenshot blocked.png --json
test -s blocked.png

echo "What is missing or wrong is said plainly"
expect 2 'no display'
MESA_GL_VERSION_OVERRIDE=2.1 expect 2 'no OpenGL 3.3' --screenshot none.png
expect 2 'crossroads' --at crosroads --screenshot none.png
expect 2 '--time takes' --time noon
expect 2 '--size takes' --size 0x0
expect 2 '--watch does not go with --at' --watch trace.csv --at crossroads
expect 2 '--panels takes' --panels radar,mpa
expect 2 'script:1' --edit script
expect 2 '--route needs --script or --edit' --route 2
expect 2 '--user needs --live' --user ann
test ! -e none.png
printf 'jump = J\nforwrad = K\n' > keys.txt
expect 2 'keys.txt:2: there is no action "forwrad"; did you mean "forward"?' --keys keys.txt
mkdir acdream && echo 'walk = Left Shfit' > acdream/keys.txt
expect 2 'did you mean "Left Shift"?'
