fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&image_allowlist::POLICY));
}
