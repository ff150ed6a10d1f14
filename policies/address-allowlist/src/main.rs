fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&address_allowlist::POLICY));
}
