fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&file_allowlist::POLICY));
}
