#!/usr/bin/env bash
# Drives a real window under Xvfb with real key events: window_test.sh ACDREAM SCRATCH_FOLDER
set -eu
acdream=$1
# shellcheck source=tests/view/xvfb.sh
. "$(dirname "$0")/xvfb.sh"

where() {
    xdotool key F5
    await '^Copied'
    loc=$(sed -n "${seen}p" log)
}

await_rest() {
    local before
    where
    for _ in $(seq 20); do
        before=$loc
        sleep 0.4
        where
        [ "$before" = "$loc" ] && return
    done
    fail "the player keeps moving"
}

echo 'Turn-Left = Z  # in place of Q' > keys.txt
ACDREAM_DEVTOOLS=1 env --default-signal=HUP \
    "$acdream" play --fly --at cottage_outside --size 320x180 --keys keys.txt \
    --trace whole.csv > end 2>> log &
game=$!
await '^Ready'
window=$(xdotool search --name '^acdream$')
xdotool windowfocus --sync "$window"

echo "Tab drops the player, who walks in at the door"
xdotool key Tab
await '^On foot'
xdotool keydown w
await 'entered a cell at 0xA9B40103'
await 'entered a cell at 0xA9B40100'
xdotool keyup w

echo "Space charges a jump, and letting go springs it"
xdotool keydown space sleep 0.4 keyup space
await '^jumped'
await '^landed'

echo "A rebound key turns the player, until the window loses the focus"
await_rest
start=$loc
xdotool keydown z keydown space sleep 0.5
where
[ "$start" != "$loc" ] || fail "Z did not turn the player"
xdotool windowfocus --sync "$(xdotool search --maxdepth 0 --name '')" sleep 0.5 keyup z keyup space
xdotool windowfocus --sync "$window"
await_rest
[ "$(grep -c '^jumped' log)" = 1 ] || fail "losing the focus sprang the jump"

echo "The right button steers"
start=$loc
xdotool mousemove --window "$window" 160 90 mousedown 3 sleep 0.3 \
    mousemove_relative 40 0 sleep 0.1 mousemove_relative 40 0 sleep 0.3 mouseup 3
await_rest
[ "$start" != "$loc" ] || fail "the mouse did not turn the player"

echo "A typed place is reached through portal space"
xdotool key F6 sleep 0.5 type dungeon_hall
xdotool key Return
await '^entered portal space'
await '^arrived at 0x01430119'

echo "A click on the floor sends the player there"
await '^Ready'
xdotool sleep 1 mousemove --window "$window" 200 100 click 1
await '^Arrived'

echo "The saved trace replays to the bit"
xdotool key F7
await '^Saved'
"$acdream" replay acdream-*.csv --dat demo || fail "the trace does not replay"

echo "A closed terminal saves the whole trace, and a picture that was just asked for"
xdotool key F12 F5
await '^Copied'
kill -HUP "$game"
wait "$game" || fail "the window did not close cleanly"
grep -q '^0x01430119' end || fail "the last position was not printed"
"$acdream" replay whole.csv --dat demo || fail "the whole trace does not replay"
[ -s "$(echo acdream-*.png)" ] || fail "the picture was not saved"
