#!/usr/bin/env bash
# Install Debian packages, asking before sudo: apt_install.sh "To do this" [OPTION...] PACKAGE...
set -euo pipefail

purpose=$1
shift
if ! command -v apt-get >/dev/null; then
    echo "$purpose, install your system's equal of: apt-get install $*" >&2
    exit 1
fi
as_root=()
if [ "$(id -u)" != 0 ]; then
    as_root=(sudo)
    echo "$purpose, this must be run first:" >&2
    echo "    sudo apt-get update && sudo apt-get install $*" >&2
    answer=no
    [ ! -t 0 ] || read -r -p "Run it now? [y/N] " answer || true
    if [[ ! $answer =~ ^[Yy](es)?$ ]]; then
        echo "Nothing was installed." >&2
        exit 1
    fi
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@"
