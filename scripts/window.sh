# Drives the editor in a window on a private X server. Whatever reads this sets $ridgeline and $work.
# shellcheck shell=bash disable=SC2154

# Starts a display of a size such as 1280x720.
start_display() {
    local pipe number
    pipe=$(mktemp -u -p "$work")
    mkfifo "$pipe"
    Xvfb "${PICTURES_DISPLAY:-:71}" -displayfd 3 -noreset -screen 0 "${1}x24" 3>"$pipe" &
    started=($!)
    read -r number <"$pipe"
    export DISPLAY=:$number
}

# Opens a window of such a size, on a file if one follows. The editor has no earlier settings.
open_window() {
    local home
    home=$(mktemp -d -p "$work")
    mkdir "$home/ridgeline"
    echo "{\"window_px\": [${1/x/, }]}" >"$home/ridgeline/settings.json"
    start_display "$1"
    XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home WAYLAND_DISPLAY='' "$ridgeline" "${@:2}" &
    editor=$!
    await_window
}

await_window() {
    started=("$editor" "${started[@]}")
    window=$(timeout 120 xdotool search --sync --onlyvisible --name Ridgeline)
    xdotool windowmove "$window" 0 0 windowfocus "$window" mousemove 700 12
    settle
}

close_window() {
    for process in "${started[@]}"; do
        kill "$process" 2>/dev/null || true
        wait "$process" || true
    done
    started=()
}

# The editor uses next to no processor once the land is sharp and the view is drawn in full.
settle() {
    local before=-100 ticks
    for _ in {1..150}; do
        sleep 2
        ticks=$(awk '{ print $14 + $15 }' "/proc/$editor/stat")
        [ $((ticks - before)) -gt 1 ] || return 0
        before=$ticks
    done
}

press() { xdotool key --delay 100 "$@"; }

click() { xdotool mousemove "$1" "$2" sleep 0.2 click 1 sleep 0.5; }

# Drags with a button (1 is the left) through places such as 300,200.
drag() {
    local steps=(mousemove "${2%,*}" "${2#*,}" mousedown "$1") button=$1
    shift 2
    for place in "$@"; do steps+=(mousemove "${place%,*}" "${place#*,}"); done
    xdotool "${steps[@]}" mouseup "$button"
}

# Draws a smooth curve through such places.
draw() {
    local curve
    mapfile -t curve < <(printf '%s\n' "$1" "$@" "${!#}" | awk -F, '
        function spline(p, i, t,   a, b, c, d) {
            a = p[i - 1]; b = p[i]; c = p[i + 1]; d = p[i + 2]
            return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        }
        { x[NR] = $1; y[NR] = $2 }
        END { for (i = 2; i < NR - 1; i++) for (t = 0; t <= 1; t += 0.25) printf "%d,%d\n", spline(x, i, t), spline(y, i, t) }')
    drag 1 "${curve[@]}"
}

# Saves the window as the picture of this name, with the pointer out of the way. Options for `import` may follow.
shoot() {
    xdotool mousemove 700 12
    settle
    import -window root "${@:2}" "$1.png"
    publish "$1"
}
