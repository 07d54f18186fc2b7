# shellcheck shell=bash
# A Windows to test on, and the test programs run on it.

# Starts a new Wine prefix and a display, both gone when the script ends. Nothing of the caller's home is touched.
start_wine() {
    [[ -z ${work:-} ]] || return 0
    work=$(mktemp -d)
    mkdir "$work/home"
    mkfifo "$work/display"
    Xvfb -displayfd 3 -screen 0 1366x768x24 3> "$work/display" 2>/dev/null &
    display_server=$!
    trap stop_wine EXIT
    # Without these overrides Wine offers to download Mono and Gecko, and adds to the Linux desktop's menus.
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
    DISPLAY=:$(head -n 1 "$work/display")
    export DISPLAY
    unset XDG_CONFIG_HOME XDG_DATA_HOME
    mkdir "$WINEPREFIX"
    /usr/lib/wine/wineserver --persistent
    HOME=$work/home wine winecfg -v win10 >/dev/null 2>&1
}

stop_wine() {
    /usr/lib/wine/wineserver --kill || true
    kill "$display_server"
    rm -rf "$work"
}

# Debian's `wine` would ask for 32-bit Wine on every run.
wine() {
    /usr/lib/wine/wine64 "$@"
}

# The tests read PDFs with pdftotext, and a Windows program cannot wait for one of Linux's.
fetch_pdftotext() {
    poppler=$cache/poppler-win64
    [[ -f $poppler/Library/bin/pdftotext.exe ]] ||
        micromamba create --yes --quiet --prefix "$poppler" --platform win-64 --override-channels \
            --channel conda-forge poppler=26.07
}

run_tests() {
    step "Building the tests"
    cmake --build "$build" --parallel "$(nproc)" --target test_programs
    fetch_pdftotext
    step "Running the tests under Wine"
    start_wine
    mkdir "$work/runtime"
    gather_runtime "$work/runtime"
    # A program looks for the book typeface beside itself.
    cp -r "$folder/fonts" "$build/tests"
    WINEPATH="$work/runtime;$prefix/bin;$poppler/Library/bin" \
        ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)"
}
