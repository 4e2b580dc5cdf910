# Sourced by scripts that have set $root. Builds the working tree, and sets $target (the build
# folder), $exe (the suffix of programs), and $engine and $fukumi (the two programs).
mkdir -p "${CARGO_TARGET_DIR:-$root/target}"
target=$(cd "${CARGO_TARGET_DIR:-$root/target}" && pwd)
(cd "$root" && cargo build --release --target-dir "$target" --workspace --bin pbrain-fukumi --bin fukumi)

case $(uname) in MINGW* | MSYS* | CYGWIN*) exe=.exe ;; *) exe= ;; esac
engine=$target/release/pbrain-fukumi$exe
fukumi=$target/release/fukumi$exe
