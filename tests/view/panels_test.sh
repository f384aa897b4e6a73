#!/usr/bin/env bash
# Drives the panels of a real window with real keys and a real mouse: panels_test.sh ACDREAM SCRATCH_FOLDER
set -eu
acdream=$1
quest=$(cd "$(dirname "$0")/../../data/demo" && pwd)/quest.sql
# shellcheck source=tests/view/xvfb.sh
. "$(dirname "$0")/xvfb.sh"

# No pixel is drawn, which at this size would take all the time.
cp "$quest" vault.sql
GALLIUM_NOOP=true GALLIUM_THREAD=0 ACDREAM_DEVTOOLS=1 \
    "$acdream" play --dat demo --scene vault.sql --level 5 --key vaultkey --run-skill 800 > end 2>> log &
game=$!
await '^Ready'
window=$(xdotool search --name '^acdream$')
xdotool windowfocus --sync "$window"

click() {
    xdotool mousemove --window "$window" "$1" "$2" click 1
}

# A function key is answered only once the field that was opened before it has the keyboard.
enter() {
    xdotool key F5
    await '^Copied'
    xdotool type "$1"
    xdotool key Return
}

echo "A walk is recorded, edited and saved, and passes nav"
xdotool key k
await '^Recording'
xdotool keydown shift keydown w
await '^entered a cell'
xdotool keyup w keyup shift key k
await '^Recorded 2 nodes'
xdotool keydown ctrl
click 660 380
click 620 340
xdotool keyup ctrl key Delete ctrl+z Delete ctrl+s
enter walk
await '^Saved .*walk.nav'
"$acdream" nav walk.nav --dat demo --run-skill 800 || fail "the route does not pass"
[ "$(sed -n 3p walk.nav | tr -d '\r')" = 3 ] || fail "the route has not three nodes"

echo "SQL that is saved again is reloaded, and the quest is travelled to the name that it now has"
sed -i 's/Vault Keeper/Wächter/' vault.sql
await '^Loaded vault.sql'
click 43 27
enter chter
await '^arrived at 0x0143010B'
await '^Arrived at Wächter'

kill "$game"
wait "$game" || fail "the window did not close cleanly"
grep -q '^0x0143010A' end || fail "the player is not by the keeper"
