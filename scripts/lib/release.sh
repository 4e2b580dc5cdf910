# shellcheck shell=bash
# Builds for release, on Linux. Source it from the repository's root.

readonly WINDOWS_TARGET=x86_64-pc-windows-gnu
# shellcheck disable=SC2034 # The scripts that source this file use it.
readonly MINGW=x86_64-w64-mingw32
BUILD_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}/dist")
readonly BUILD_DIR

die() {
    echo "error: $*" >&2
    exit 1
}

# need TOOL:ORIGIN... names every tool that is missing, and where to get it.
need() {
    local tool missing=
    for tool; do
        command -v "${tool%%:*}" >/dev/null || missing+=$'\n'"  ${tool%%:*} (from ${tool#*:})"
    done
    [[ -z $missing ]] || die "these tools are missing:$missing"
}

# The name of an archive with both binaries, without its extension.
archive_name() {
    local id
    id=$(cargo pkgid --package fukumi)
    echo "fukumi-${id##*[#@]}-$1-x86_64"
}

# cargo_for TARGET COMMAND ARGUMENT...
# The flags replace the user's own, such as target-cpu=native, and keep local paths out.
cargo_for() {
    local flags=(
        "-Ctarget-cpu=x86-64"
        "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
        "--remap-path-prefix=$BUILD_DIR=build"
    )
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    CARGO_PROFILE_RELEASE_STRIP=symbols \
        cargo "$2" --locked --target "$1" --target-dir "$BUILD_DIR" "${@:3}"
}

# windows_cargo COMMAND ARGUMENT...
windows_cargo() {
    if [[ -z ${FUKUMI_BUILD_STD:-} ]] && get_windows_target; then
        cargo_for "$WINDOWS_TARGET" "$@"
        return
    fi
    # Spares later calls another wait for rustup.
    FUKUMI_BUILD_STD=1
    local sysroot
    sysroot=$BUILD_DIR/sysroot-$(rust_version)
    [[ -x $sysroot/rustc ]] || make_sysroot "$sysroot"
    RUSTC=$sysroot/rustc RUSTC_BOOTSTRAP=1 \
        cargo_for "$WINDOWS_TARGET" "$1" -Zbuild-std=std,panic_unwind "${@:2}"
}

get_windows_target() {
    [[ -f $(rustc --print target-libdir --target "$WINDOWS_TARGET")/rsbegin.o ]] ||
        { command -v rustup >/dev/null && timeout 180 rustup target add "$WINDOWS_TARGET"; }
}

rust_version() {
    rustc --version | cut -d ' ' -f 2
}

# Makes a private sysroot in which cargo can build the standard library for Windows, and a
# `rustc` that uses it. The installed toolchain stays as it is.
make_sysroot() {
    local sysroot=$1 rustlib=$1/lib/rustlib installed object
    echo "Building the standard library for $WINDOWS_TARGET from source"
    installed=$(rustc --print sysroot)/lib/rustlib
    rm -rf "$sysroot"
    mkdir -p "$rustlib/$WINDOWS_TARGET/lib"
    if [[ -d $installed/src/rust/library ]]; then
        ln -s "$installed/src" "$rustlib/"
    else
        need "micromamba:conda-forge; or add rustup's $WINDOWS_TARGET target or rust-src component"
        timeout 600 micromamba create --yes --quiet --no-deps --prefix "$sysroot/conda" \
            --channel conda-forge "rust-src=$(rust_version)"
        ln -s "$sysroot/conda/lib/rustlib/src" "$rustlib/"
    fi
    ln -s "$installed/$(rustc --print host-tuple)" "$rustlib/"
    # Cargo does not build these two.
    for object in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target "$WINDOWS_TARGET" --emit=obj -O \
            -o "$rustlib/$WINDOWS_TARGET/lib/$object.o" \
            "$rustlib/src/rust/library/rtstartup/$object.rs"
    done
    printf '#!/usr/bin/env bash\nexec rustc --sysroot %q "$@"\n' "$sysroot" >"$sysroot/rustc"
    chmod +x "$sysroot/rustc"
}
