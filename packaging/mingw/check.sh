# shellcheck shell=bash
# Uses the installer and the zip under Wine as a GM would, and compares their answers with Linux's.

# expect WHAT COMMAND... stops the script unless the command succeeds.
expect() {
    "${@:2}" || fail "FAILED: $1"
    echo "ok: $1"
}

windows_cli() { timeout 300 /usr/lib/wine/wine64 "$programs/warledger-cli.exe" "$@"; }
linux() { XDG_CONFIG_HOME=$work/home XDG_DATA_HOME=$work/home "$linux_cli" "$@"; }
pdf_says() { pdftotext "$1" - | grep "$2" >/dev/null; }
registry_has() { wine reg query "HKCU\\Software\\$1" "${@:2}" >/dev/null 2>&1; }
fails() { ! "$@"; }
absent() { [[ ! -e $1 ]]; }
holds_only() { [[ $(cd "$1" && find . -mindepth 1) == "./$2" ]]; }
has_backups() { compgen -G "$local_data/Warledger/backups/*/*.warledger" >/dev/null; }

# eventually COMMAND... gives it a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}

example_is_shown() { xdotool search --onlyvisible --name "Long Thaw" >/dev/null; }

# open_window COMMAND... starts the window, which has five minutes.
open_window() {
    timeout 300 /usr/lib/wine/wine64 "$@" &
    window=$!
}

close_window() {
    wine taskkill /im warledger.exe >/dev/null
    expect "it ends when it is closed" wait "$window"
    expect "and unlocks the campaign" absent "$1.lock"
}

same_on_both() {
    linux "$@" > "$work/linux.out" || fail "On Linux, $* ended with status $?."
    windows_cli "$@" > "$work/windows.out" || fail "Under Wine, $* ended with status $?."
    diff "$work"/{linux,windows}.out
}

# same_for_cases FILE COMMAND [OPTION...]
same_for_cases() {
    local battles number
    mapfile -t battles < <(jq --compact-output .battle "$1")
    for number in "${!battles[@]}"; do
        printf '%s\n' "${battles[number]}" > case.json
        same_on_both "$2" case.json --json "${@:3}" || fail "Line $((number + 1)) of $1 differs."
    done
    echo "ok: $2 gives Linux's bytes for the ${#battles[@]} cases of ${1##*/}"
}

# check_programs FOLDER works in a folder whose name no one code page can spell.
check_programs() {
    programs=$1
    cd "$(mktemp -d "$WINEPREFIX/drive_c/Þórr's 軍 war XXX")"
    cp "$root/tests/data/lonely-wood.json" "Лес 1.json"
    windows_cli example "Jötunn war.warledger" > /dev/null
    windows_cli play "Лес 1.json" --pdf "Лес 1.pdf" --into "Лес.warledger" > /dev/null
    expect "Lonely Wood is fought, and its report has text" pdf_says "Лес 1.pdf" "Lonely Wood"
    expect "in the book typeface" grep -q GentiumBookPlus "Лес 1.pdf"

    cp "$root/tests/data/rosters/clean.csv" .
    linux import "Лес.warledger" clean.csv --army "Þórr's host" > /dev/null
    windows_cli import "Лес.warledger" clean.csv --army "軍" > /dev/null
    expect "a campaign goes to Linux and back, and exports the same on both" same_on_both export "Лес.warledger"
    expect "and passes the check on both" same_on_both check "Лес.warledger" --json
    printf 'Name,Count\r\nJ\xf6tunn\x92s guard,12\r\n' > roster.csv
    expect "a roster in windows-1252 reads as on Linux" same_on_both roster roster.csv --encoding windows-1252 --json
}

check_results() {
    local cases seed
    for cases in "$root"/tests/data/*.jsonl; do
        if [[ $cases == *odds* ]]; then
            same_for_cases "$cases" odds --runs 20000 --seed 7
        else
            same_for_cases "$cases" play
        fi
    done
    cp "$root/tests/data/lonely-wood-setup.json" setup.json
    for seed in 1 2 4294967297; do
        expect "seed $seed tells the same battle" same_on_both play setup.json --seed $seed
    done
}

check_zip() {
    unzip -q "$zip" -d "$WINEPREFIX/drive_c/Spiele für 軍"
    check_programs "$WINEPREFIX/drive_c/Spiele für 軍/Warledger"
    open_window "$programs/warledger.exe" "Jötunn war.warledger"
    expect "the zip's window opens the example" eventually example_is_shown
    close_window "Jötunn war.warledger"
    expect "the zip registers nothing" fails registry_has 'Classes\.warledger'
}

check_installer() {
    local installed=$local_data/Programs/Warledger earlier=$work/earlier key
    local shortcut=$profile/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/Warledger.lnk
    mkdir -p "$earlier/dropped"
    touch "$earlier/dropped/since.dll"
    make_installer "$earlier" 0.0.1 "$earlier.exe"
    wine "$earlier.exe" /S
    expect "an earlier version installs" test -f "$installed/dropped/since.dll"
    cp "$root/tests/data/formats/v1-example.warledger" "$installed/mine.warledger"

    expect "the installer runs" wine "$installer" /S
    expect "it replaces the earlier version, and keeps a campaign saved there" \
        diff -r --exclude uninstall.exe --exclude mine.warledger "$folder" "$installed"
    expect "the Start menu has it" test -f "$shortcut"
    expect "Windows lists it, with its publisher" \
        registry_has 'Microsoft\Windows\CurrentVersion\Uninstall\Warledger' /v Publisher
    expect "libcsv's source comes with it" unzip -tq "$installed/licences/libcsv-source.zip" libcsv/libcsv.c
    check_programs "$installed"

    # Windows merges a user's file types with the machine's. Wine 8 reads only the machine's.
    for key in .warledger Warledger.Campaign; do
        wine reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f > /dev/null
    done
    open_window start /wait "Jötunn war.warledger"
    expect "a double click opens the example" eventually example_is_shown
    expect "the installer refuses while Warledger runs" fails wine "$installer" /S
    close_window "Jötunn war.warledger"

    wine "$installed/uninstall.exe" /S
    expect "removing it takes it off the list" \
        eventually fails registry_has 'Microsoft\Windows\CurrentVersion\Uninstall\Warledger'
    expect "and out of the Start menu" absent "$shortcut"
    expect "and frees the file type" fails registry_has 'Classes\.warledger'
    expect "and leaves only the campaign in its folder" holds_only "$installed" mine.warledger
    expect "unchanged" cmp "$root/tests/data/formats/v1-example.warledger" "$installed/mine.warledger"
    expect "and leaves the backups" has_backups
}

check_packages() {
    if [[ -z $linux_cli ]]; then
        step "Building the Linux command line, to compare with"
        [[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset release -DBUILD_TESTING=OFF
        cmake --build "$root/build" --target warledger-cli
        linux_cli=$root/build/bin/warledger-cli
    fi
    step "Checking the zip and the installer under Wine"
    start_wine
    profile=$WINEPREFIX/drive_c/users/$(id -un)
    local_data=$profile/AppData/Local
    check_zip
    check_results
    check_installer
    cd "$root"
}
