fn main() {
    deputy_guest::serve(deputy_core::Module::Single(&executor_rbac::POLICY));
}
