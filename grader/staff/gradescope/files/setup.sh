#!/usr/bin/env bash
# Gives the grader an environment of its own. The system's python3 is Gradescope's, and stays.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
[ -f "$source/requirements.txt" ] || source=$PWD/source
[ -f "$source/requirements.txt" ] || source=/autograder/source
# Beside the source, which the worker's unprivileged user may not read.
venv=$(dirname "$source")/venv
umask 022

make_venv() {
  for python in /usr/bin/python3 /usr/bin/python3.{13,12,11} python3 python3.{13,12,11}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
      "$python" -m venv --clear "$venv" >/dev/null 2>&1 && return
  done
  return 1
}

if ! make_venv; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y python3.11 python3.11-venv || apt-get install -y python3-venv
  make_venv || { echo "setup.sh: no Python 3.11 or later; choose a newer base image." >&2; exit 1; }
fi
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$source/requirements.txt"
"$venv/bin/python" -m compileall -q "$source/grader"
