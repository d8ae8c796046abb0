# Sourced by the other scripts. `install FILE` makes .venv and keeps it in step with a requirements file.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for name in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo "$name" && return
    done
    echo "Error: quizgen needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    return 1
}

install() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
    if ! cmp -s "$root/$1" "$venv/$1"; then
        echo "Installing $1 into .venv. The first time takes a few minutes." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/$1" >&2
        cp "$root/$1" "$venv/$1"
    fi
}
