fn main() -> std::process::ExitCode {
    recess::run()
}
