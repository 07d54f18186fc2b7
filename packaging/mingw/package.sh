# shellcheck shell=bash
# Builds the programs, gathers all that they need in $folder, and packs that as $installer and $zip.

configure_warledger() {
    cmake -S "$root" -B "$build" "${cross[@]}" -DBUILD_TESTING="$1" -DWARLEDGER_GROUP_TESTS=ON \
        --log-level=WARNING --no-warn-unused-cli \
        --toolchain "$parts/clang.cmake" -DCMAKE_CROSSCOMPILING_EMULATOR="$parts/run-test"
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
    folder=$build/Warledger
    installer=$build/Warledger-$version-setup.exe
    zip=$build/Warledger-$version-portable.zip
}

# The compiler's own DLLs, and libcsv.
gather_runtime() {
    local name
    for name in libgcc_s_seh-1 libssp-0 libstdc++-6 libwinpthread-1; do
        cp "$(x86_64-w64-mingw32-g++-posix -print-file-name="$name.dll")" "$1"
    done
    cp "$prefix/bin/libcsv.dll" "$1"
}

gather_licences() {
    local to=$folder/licences package
    mkdir -p "$to/texts"
    cp "$parts/licences.txt" "$to/README.txt"
    for package in qt6-base qt6-svg sqlite3 zlib libcsv libzip yaml-cpp; do
        cp "$sources/$package/debian/copyright" "$to/$package.txt"
        echo "$package $(dpkg-parsechangelog -l "$sources/$package/debian/changelog" -S Version)"
    done >> "$to/README.txt"
    for package in libexpected-dev nlohmann-json3-dev tao-pegtl-dev gcc-mingw-w64-base mingw-w64-common fonts-sil-gentiumplus; do
        cp "/usr/share/doc/$package/copyright" "$to/$(dpkg-query -W -f '${source:Package}' "$package").txt"
        dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package"
    done >> "$to/README.txt"
    cp "$sources"/qt6-base/LICENSES/*.txt "$to/texts"
    rm "$to"/texts/LicenseRef-Qt-Commercial.txt
    cp /usr/share/common-licenses/LGPL-2.1 "$to/texts/LGPL-2.1.txt"
    # Version 2.1 of the LGPL wants the source to come with the library, or from the same place.
    (cd "$sources" && zip -qr "$to/libcsv-source.zip" libcsv -x 'libcsv/.pc/*' libcsv/.release)
}

gather() {
    rm -rf "$folder"
    cmake --install "$build" --prefix "$folder" >/dev/null
    gather_runtime "$folder"
    install -D -m 644 -t "$folder/fonts" /usr/share/fonts/truetype/gentiumplus/GentiumBookPlus-{Regular,Bold,Italic}.ttf
    find "$folder" \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-strip {} +
    gather_licences
}

# make_installer FOLDER VERSION OUTPUT
make_installer() {
    # shellcheck disable=SC2016 # $INSTDIR is NSIS's.
    find "$1" -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "$INSTDIR/%P"\n' |
        tr / '\134' > "$build/removals.nsh"
    makensis -V2 -WX -INPUTCHARSET UTF8 -DFOLDER="$1" -DVERSION="$2" -DOUTPUT="$3" -DREMOVALS="$build/removals.nsh" \
        -DICON="$build/packaging/warledger.ico" -DCOPYRIGHT="$(grep ^Copyright "$root/LICENSE")" \
        "$parts/installer.nsi"
}

build_packages() {
    step "Building Warledger"
    cmake --build "$build" --parallel "$(nproc)" --target warledger warledger-cli
    step "Packing the installer and the zip"
    gather
    make_installer "$folder" "$version" "$installer"
    rm -f "$zip"
    (cd "$build" && zip -qr "$zip" Warledger)
}
