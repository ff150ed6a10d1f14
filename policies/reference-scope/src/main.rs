fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&reference_scope::POLICY));
}
