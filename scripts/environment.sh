# shellcheck shell=bash
# Sourced by the other scripts. `prepare EXTRA` makes sure that $venv holds the project with that
# extra ("none" for none) and a kernel as new as its sources. It writes to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

find_python() {
    local name
    for name in ${PYTHON:-python3 python3.11 python3.12 python3.13 python3.14 python}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "xq needs Python 3.11 or later: install it, or name it in PYTHON" >&2
    return 2
}

make_environment() {
    local python
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2
    fi
}

prepare() {
    local stamp=$venv/xq-installed-$1 target=$root
    local inputs=("$root/pyproject.toml" "$root/setup.py" "$root/solver/kernel" "$root/solver/checker")
    if [ -x "$venv/bin/python" ] && [ -f "$stamp" ] && [ "$(<"$stamp")" = "$root" ] &&
        [ -z "$(find "${inputs[@]}" -newer "$stamp" -print -quit)" ]; then
        return
    fi
    echo "Installing xq and building its kernel in $venv; this happens once." >&2
    make_environment
    [ "$1" = none ] || target="${root}[$1]"
    # A kernel that fails to build must not leave an older one in its place.
    rm -f "$root"/solver/search/_kernel*.so "$root"/solver/proof/_checker*.so
    if ! "$venv/bin/python" -m pip install --editable "$target" >"$venv/install.log" 2>&1; then
        cat "$venv/install.log" >&2
        return 2
    fi
    "$venv/bin/python" -m compileall -q "$root/solver" >&2  # start-up is slow without bytecode
    echo "$root" | tee "$venv/xq-installed-none" >"$stamp"
}

# Installs the libraries of an extra, without building the kernel again.
add_libraries() {
    local stamp=$venv/xq-libraries-$1 libraries
    [ ! -f "$stamp" ] || [ "$root/pyproject.toml" -nt "$stamp" ] || return 0
    echo "Installing the libraries for $1; this happens once." >&2
    libraries=$("$venv/bin/python" -c 'import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)["project"]["optional-dependencies"][sys.argv[1]], sep="\n")' \
        "$1" <"$root/pyproject.toml")
    "$venv/bin/python" -m pip install --requirement /dev/stdin <<<"$libraries" \
        >"$venv/install.log" 2>&1 && touch "$stamp"
}
