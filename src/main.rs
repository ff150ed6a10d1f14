fn main() {
    deputy_guest::serve(deputy::COMBINED);
}
