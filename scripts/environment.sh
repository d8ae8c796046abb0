# Sourced by the other scripts. `install FILE` makes .venv and keeps it in step with a requirements file.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

# gensim has no wheel for 3.14, and its source does not build there.
suits() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.13 python3.12 python3.11 python "$(uv python find --no-project '>=3.11,<3.14' 2>/dev/null || :)"
    fi
    for name; do
        suits "$name" && echo "$name" && return
    done
    echo "Error: quizgen needs Python 3.11, 3.12 or 3.13. Install python3.13 with your package manager or" \
        "\`uv python install 3.13\`, or name one in PYTHON." >&2
    return 1
}

give_up() {
    # One that worked before may only have failed to update, for want of a network.
    [ -z "${python:-}" ] || rm -rf "$venv"
    echo "Error: the install failed, for the reason above. Put that right and run this again." >&2
    exit 1
}

install() {
    python=
    if ! suits "$venv/bin/python" || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2 || give_up
    fi
    if ! cmp -s "$root/$1" "$venv/$1"; then
        echo "Installing $1 into .venv. The first time takes a few minutes." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/$1" >&2 || give_up
        cp "$root/$1" "$venv/$1"
    fi
}
