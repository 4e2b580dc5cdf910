# shellcheck shell=bash
# A private Wine that can run Rust programs. Source it from the repository's root, after release.sh.

# start_wine PREFIX makes the prefix if need be, and keeps it running until stop_wine.
start_wine() {
    export WINEPREFIX=$1 WINEARCH=win64 WINEDEBUG=-all
    # No offers to download Mono and Gecko, and no entries in the user's menus.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    mkdir -p "$WINEPREFIX"
    # Wine's services get a log of their own, as they would hold any pipe of ours open.
    local log=$WINEPREFIX/boot.log
    {
        wineserver --persistent=600 && timeout --kill-after=10 600 wine wineboot
    } </dev/null >"$log" 2>&1 || die "Wine did not start: $(cat "$log")"

    local shim=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $shim ]] ||
        "$MINGW-gcc" -shared -O2 -o "$shim" scripts/assets/bcryptprimitives.c -ladvapi32
}

# stop_wine PREFIX ends the programs of that prefix, and no others.
stop_wine() {
    [[ -d $1 ]] || return 0
    WINEPREFIX=$1 timeout 60 wineserver --kill || true
    WINEPREFIX=$1 timeout 60 wineserver --wait || true
}
