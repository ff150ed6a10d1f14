fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&cloud_identity::POLICY));
}
