fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&sa_injection_whitelist::POLICY));
}
