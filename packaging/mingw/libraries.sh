# shellcheck shell=bash
# Cross-builds Qt and the other libraries into $prefix. Each is built once: see `once`.

# Upstream releases, as Debian 13 names them. Debian's revision is left open, because its mirrors drop a revision when
# a security fix replaces it.
declare -A release=(
    [qt6-base]=6.8.2 [qt6-svg]=6.8.2 [sqlite3]=3.46.1 [zlib]=1.3.dfsg+really1.3.1 [libcsv]=3.0.3 [libzip]=1.11.3
    [yaml-cpp]=0.8.0 [rapidcheck]=0~1048 [mingw-w64-common]=12.0.0)
host_qt=$cache/host-qt-${release[qt6-base]}
cross=(-G Ninja --toolchain "$parts/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DCMAKE_FIND_ROOT_PATH="$prefix"
    -DCMAKE_PREFIX_PATH="$prefix" -DQT_HOST_PATH="$host_qt")

# once PACKAGE [FILE...] runs build_PACKAGE, unless its release, that function and the files are as they were last time.
once() {
    local package=$1 recipe=build_${1//-/_} stamp=$cache/built/$1 key
    shift
    key=$({ echo "${release[$package]}"; declare -f "$recipe"; sed '/^#/d' /dev/null "$@"; } | sha256sum)
    [[ -f $stamp && $(<"$stamp") == "$key" ]] && return
    step "Building $package ${release[$package]}"
    fetch_source "$package"
    # A build that was interrupted goes on where it stopped.
    local objects=$cache/objects/$package-${key:0:8}
    mkdir -p "$objects" "$cache/built" "$prefix"/{bin,include,lib}
    cd "$objects"
    "$recipe" "$sources/$package"
    cd "$root"
    rm -r "$objects"
    echo "$key" > "$stamp"
}

with_cmake() {
    cmake -S "$1" -B . "${cross[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" --no-warn-unused-cli "${@:2}"
    cmake --build . --parallel "$(nproc)"
    cmake --install . >/dev/null
}

# c_library NAME ARGUMENT... is for the libraries that are a few C files.
c_library() {
    x86_64-w64-mingw32-gcc-posix -O2 -c "${@:2}"
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

build_zlib() {
    c_library z "$1"/*.c
    cp "$1"/{zlib,zconf}.h "$prefix/include"
}

build_libcsv() {
    # A DLL, like Qt, so that users can replace it, as the LGPL asks.
    x86_64-w64-mingw32-gcc-posix -O2 -shared "$1/libcsv.c" -o "$prefix/bin/libcsv.dll" \
        -Wl,--out-implib,"$prefix/lib/libcsv.dll.a"
    cp "$1/csv.h" "$prefix/include"
}

build_sqlite3() {
    "$1/configure" >/dev/null
    make sqlite3.c >/dev/null
    c_library sqlite3 -DSQLITE_ENABLE_COLUMN_METADATA -DSQLITE_ENABLE_MATH_FUNCTIONS sqlite3.c
    cp sqlite3.h "$prefix/include"
}

build_libzip() {
    with_cmake "$1" -DBUILD_{SHARED_LIBS,TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,OPENSSL,GNUTLS,MBEDTLS,WINDOWS_CRYPTO}=OFF
}

build_yaml_cpp() {
    with_cmake "$1" -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF -DYAML_BUILD_SHARED_LIBS=OFF
}

build_rapidcheck() {
    with_cmake "$1" -DBUILD_SHARED_LIBS=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_UNITY_BUILD=ON
}

build_qt6_base() {
    # Debian 12's UI Automation headers are too old for the Windows plug-in, which screen readers talk to.
    (fetch_package mingw-w64-common)
    cp -p "$sources"/mingw-w64-common/usr/share/mingw-w64/include/uiautomation*.h "$1/src/plugins/platforms/windows"
    with_cmake "$1" -C "$parts/qt.cmake"
}

build_qt6_svg() {
    with_cmake "$1" -C "$parts/qt.cmake"
}

# Qt's own build runs moc and rcc of the same release, which Debian 12 does not have.
fetch_host_qt() {
    [[ -d $host_qt/lib/cmake/Qt6HostInfo ]] && return
    command -v micromamba >/dev/null || fail "micromamba is needed, to get Qt's build tools from conda-forge."
    step "Fetching Qt's build tools"
    micromamba create --yes --quiet --prefix "$host_qt" --override-channels --channel conda-forge \
        "qt6-main=${release[qt6-base]}"
}

build_libraries() {
    fetch_host_qt
    once zlib
    once sqlite3
    once qt6-base "$parts"/qt{,-project}.cmake
    once qt6-svg "$parts/qt.cmake"
    once libcsv
    once libzip
    once yaml-cpp
    # Debian 12's header-only libraries serve as they are. Linked to from here, they bring no other header of Linux's.
    mkdir -p "$prefix/share/cmake"
    ln -sf /usr/include/{tl,nlohmann,tao} "$prefix/include"
    cp -rp /usr/share/cmake/{tl-expected,nlohmann_json} "$prefix/share/cmake"
}
