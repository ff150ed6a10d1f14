fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&namespace_in_mesh::POLICY));
}
