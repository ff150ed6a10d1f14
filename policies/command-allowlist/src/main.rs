fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&command_allowlist::POLICY));
}
