//! The engine, speaking the Gomocup protocol on standard input and output.

fn main() -> anyhow::Result<()> {
    fukumi::internal::run_protocol()
}
