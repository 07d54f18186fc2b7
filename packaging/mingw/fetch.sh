# shellcheck shell=bash
# Gets source and packages of Debian 13 from this machine's own Debian mirror. APT checks their signatures, and keeps
# its lists in the cache: the machine's sources and lists are left as they are.

debian13() {
    local state=$cache/apt
    local options=(-o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" -o APT::Sandbox::User="$(id -un)" -qq)
    if [[ -z ${lists_are_fresh:-} ]]; then
        local mirror
        # shellcheck disable=SC2016 # APT fills in $(REPO_URI).
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p)
        [[ -n $mirror ]] || fail "APT knows no Debian mirror. Run apt-get update, then try again."
        mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
        printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s trixie main\n' \
            deb "$mirror" deb-src "$mirror" > "$state/sources.list"
        apt-get "${options[@]}" --error-on=any update
        lists_are_fresh=yes
    fi
    apt-get "${options[@]}" "$@"
}

# fetch PACKAGE SUFFIX UNPACKER APT-ARGUMENT... leaves the pinned release in $sources/PACKAGE.
fetch() {
    local package=$1 suffix=$2 unpack=$3 download=$cache/download stamp=$sources/$1/.release
    [[ -f $stamp && $(<"$stamp") == "${release[$package]}" ]] && return
    rm -rf "$download" "${sources:?}/$package"
    mkdir -p "$download" "$sources"
    cd "$download"
    debian13 "${@:4}" "$package"
    compgen -G "${package}_${release[$package]}[-+]*.$suffix" >/dev/null ||
        fail "Debian 13 has $(echo *."$suffix"), not ${release[$package]}. Change packaging/mingw/libraries.sh."
    $unpack --extract ./*."$suffix" "$sources/$package" >/dev/null
    echo "${release[$package]}" > "$stamp"
}

# With Debian's patches. APT has checked the files against the signed index; the uploader's own key is not at hand.
fetch_source() {
    fetch "$1" dsc "dpkg-source -q --no-check --no-copy" source --download-only --only-source
}

# The files of a binary package, without installing it.
fetch_package() {
    fetch "$1" deb dpkg-deb download
}
