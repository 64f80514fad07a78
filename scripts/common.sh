# What the scripts share. They run from any folder, and build beside the sources rather than in them.
# shellcheck shell=bash

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)

# Debian's Python, which sees Debian's python3-* packages, and its nginx.
PATH=/usr/bin:$PATH:/usr/sbin
export PYTHONDONTWRITEBYTECODE=1

# Prints a dot every five seconds, until its input ends.
dots() {
    while read -rt 5 || (($? > 128)); do printf .; done
}

# Usage: step TITLE COMMAND... Shows one line of progress in place of the command's output, unless the command fails.
step() {
    local log start=$SECONDS
    log=$(mktemp --tmpdir rowsay-XXXXXX.log)
    printf '%s...' "$1"
    if { "${@:2}" </dev/null >"$log" 2>&1 || exit; } | dots; then
        echo " $((SECONDS - start)) s"
        rm "$log"
    else
        echo ' failed'
        { tail --lines 40 "$log"; echo "The whole log is $log"; } >&2
        return 1
    fi
}

configure_anew() (
    [[ -x $project/configure ]] || autoreconf --install "$project" || return
    mkdir -p "$1" && cd "$1" && ../configure "${@:2}" && make --silent clean && echo "${*:2}" >options
)

# Usage: configure FOLDER [OPTION...]. Does nothing if the folder already has these options.
configure() {
    [[ -f $1/Makefile && $(cat "$1/options" 2>/dev/null) == "${*:2}" ]] || step Configuring configure_anew "$@"
}

# Usage: build FOLDER [TARGET...]
build() {
    make --silent --jobs "$cores" --output-sync --directory "$@"
}
