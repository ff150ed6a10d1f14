use deputy_patterns::{Address, AddressPattern, FilePattern, address, file};

/// What is shown of an address reads as the same host again, and the rule that a fix writes allows it.
pub fn address(text: &str) {
    for item in address::split_list(text) {
        let Ok(address) = Address::parse(item) else { continue };
        assert!(!address.path.split('/').any(|segment| segment == ".."), "{item:?}");
        if address.host.is_empty() {
            continue;
        }
        let origin = address.origin();
        let again = Address::parse(&origin).unwrap_or_else(|cause| panic!("{item:?} became {origin:?}: {cause}"));
        assert_eq!((&again.host, again.port), (&address.host, address.port), "{item:?}");
        let pattern = AddressPattern::try_from(origin).unwrap_or_else(|cause| panic!("{item:?}: {cause}"));
        assert!(pattern.allows_in(&address, "shop"), "{item:?}");
    }
}

/// A path that a rule for one folder allows is inside that folder.
pub fn file_path(path: &str) {
    let folder = FilePattern::try_from("/a/**".to_owned()).expect("it is a pattern");
    if folder.allows_in(path, "shop") {
        assert!(format!("{}/", file::clean(path)).starts_with("/a/") && !file::climbs_out(path), "{path:?}");
    }
}
