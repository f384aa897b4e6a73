#!/usr/bin/env bash
# Installs a build, moves the tree, and uses each part of it: install_test.sh BUILD-FOLDER
build=$(realpath "$1")
# shellcheck source=tests/package/common.sh
. "$(dirname "$0")/common.sh"

quietly cmake --install "$build" --prefix "$scratch/first"
prefix="$scratch/moved hère"
mv first "$prefix"
acdream=$prefix/bin/acdream
demo=$prefix/share/acdream/demo
libraries=$(dirname "$(find "$prefix" -name libacdream.a)")

the_libraries_export_what_the_headers_declare() {
    echo '#include <acdream/acdream.h>' | cc -E -P -I "$prefix/include" -DACD_BUILDING - |
        tr '\n' ' ' | grep -oP 'visibility\("default"\)\)\)[^(;]*\K\bacd_\w+(?=\(|;)' |
        sort >declared
    [ -s declared ] || fail "no declarations were found"
    nm -j -D --defined-only "$libraries/libacdream.so" | sort | diff declared - ||
        fail "the shared library's names"
    nm -j -g --defined-only "$libraries/libacdream.a" | sort | diff declared - ||
        fail "the static library's names"
    says "[libacdream.so.0]" readelf -d "$libraries/libacdream.so"
}

each_header_compiles_alone_as_c_and_as_cpp() {
    local strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$prefix/include")
    quietly cc -x c -std=c11 "${strict[@]}" "$prefix"/include/acdream/*.h
    quietly c++ -x c++ -std=c++11 "${strict[@]}" "$prefix"/include/acdream/*.h
}

pkg_config_links_c_and_cpp() {
    ln -s "$prefix" plain # A shell would split what pkg-config prints.
    local -x PKG_CONFIG_PATH=$scratch/plain${libraries#"$prefix"}/pkgconfig
    local flags
    printf '#include <acdream/acdream.h>\n#include <cstdio>\nint main() { puts(acd_version()); }' >a.cpp
    read -ra flags < <(pkg-config --cflags --libs acdream)
    quietly c++ a.cpp "${flags[@]}" -o version
    says "$(pkg-config --modversion acdream)" env LD_LIBRARY_PATH="$libraries" ./version
    read -ra flags < <(pkg-config --static --cflags --libs acdream)
    quietly cc "$checkout/examples/walk.c" "${flags[@]/#-lacdream/-l:libacdream.a}" -o walk
    says "entered 0xA9B40100" ./walk "$(pkg-config --variable=demodir acdream)"
}

# offered WORD...: what bash would offer for the last one.
offered() {
    local COMP_WORDS=("$acdream" "$@") COMP_CWORD=$# COMPREPLY=()
    _acdream "$acdream" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

the_manual_and_the_completion_know_every_option() {
    # shellcheck source=packaging/completion.bash
    . "$prefix/share/bash-completion/completions/acdream"
    [ "$(offered r)" = "route replay record" ] || fail "r completes to $(offered r)"
    [ "$(offered --json walk --tr)" = --trace ] || fail "--tr does not complete"
    [ -z "$(offered walk --trace '')$(offered walk '')" ] || fail "files are not left to bash"
    [ "$(offered place --dat d)" = demo ] || fail "--dat does not offer the demo world"
    local name option manual options
    for name in $(offered place --rules ''); do
        quietly "$acdream" place crossroads --rules "$name"
    done
    manual=$(sed 's/\\-/-/g' "$prefix/share/man/man1/acdream.1")
    for name in $(offered ''); do
        [[ $manual == *".B acdream $name"* ]] || fail "the manual lacks $name"
        options=$(offered "$name" -)
        for option in $("$acdream" "$name" --help | grep -oP '^  \K--[\w-]+'); do
            [[ $manual == *".B $option"* ]] || fail "the manual lacks $name $option"
            [[ " $options " == *" $option "* ]] || fail "completion lacks $name $option"
        done
    done
}

nothing_leans_on_the_checkout() {
    quietly strip "$prefix"/bin/* "$libraries/libacdream.so"
    if grep -rlF -e "$checkout/" -e "$scratch/first" --exclude='*.a' "$prefix"; then
        fail "those files name a folder of the build"
    fi
    rm -r "$demo"
    "$acdream" place crossroads 2>said && fail "it found some other demo world"
    grep -qF "the demo world is not at $demo" said || fail "$(cat said)"
}

walk_the_tour "$prefix"
use_from_cmake "$demo" -DCMAKE_PREFIX_PATH="$prefix"
the_libraries_export_what_the_headers_declare
each_header_compiles_alone_as_c_and_as_cpp
pkg_config_links_c_and_cpp
the_manual_and_the_completion_know_every_option
quietly python3 -B "$checkout/tests/docs/links_test.py" "$prefix/share/doc/acdream"
nothing_leans_on_the_checkout
