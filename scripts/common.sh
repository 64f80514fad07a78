# What the scripts share. They run from any folder, and build beside the sources rather than in them.
# shellcheck shell=bash

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)

# Debian's Python, which sees Debian's python3-* packages, and its nginx.
PATH=/usr/bin:$PATH:/usr/sbin
export PYTHONDONTWRITEBYTECODE=1

# Usage: configure FOLDER [OPTION...]. Does nothing if the folder already has these options.
configure() {
    local folder=$1
    shift
    [[ -x $project/configure ]] || (cd "$project" && autoreconf --install)
    [[ -f $folder/Makefile && $(cat "$folder/options" 2>/dev/null) == "$*" ]] && return
    mkdir -p "$folder"
    (cd "$folder" && ../configure --quiet "$@" && make --silent clean >/dev/null && echo "$*" >options)
}

# Usage: build FOLDER [TARGET...]
build() {
    make --silent --jobs "$cores" --output-sync --directory "$@"
}
