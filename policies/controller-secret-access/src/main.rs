fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&controller_secret_access::POLICY));
}
