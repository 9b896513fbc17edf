//! The `seckel` program. All of it is in [`seckel::cli`].

use seckel::platform::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    seckel::cli::main()
}
