fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&secret_scope::POLICY));
}
