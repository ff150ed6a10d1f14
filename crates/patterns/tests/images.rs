use deputy_patterns::{Image, ImagePattern};

fn digest() -> String {
    format!("sha256:{}", "a".repeat(64))
}

#[test]
fn references_are_normalised() {
    for (written, normal) in [
        ("nginx", "docker.io/library/nginx:latest"),
        ("registry-1.docker.io/nginx:1", "docker.io/library/nginx:1"),
        ("acme/tool", "docker.io/acme/tool:latest"),
        ("localhost/a", "localhost/a:latest"),
        ("localhost:5000", "docker.io/library/localhost:5000"),
        ("[::1]:5000/a__b/c--d", "[::1]:5000/a__b/c--d:latest"),
        (&format!("r.example/a@{}", digest()), &format!("r.example/a@{}", digest())),
    ] {
        assert_eq!(Image::parse(written).unwrap().to_string(), normal);
    }
}

#[test]
fn what_a_runtime_would_refuse_does_not_parse() {
    let (id, long) = ("a".repeat(64), format!("r.example/{}", "a".repeat(256)));
    for written in [
        "",
        "Nginx",
        "a//b",
        "a/",
        "a:",
        "a:.1",
        "a___b",
        "-r.example/a",
        "r.example:x/a",
        "a@sha256:1",
        " a",
        &id,
        &long,
    ] {
        assert!(Image::parse(written).is_err(), "{written}");
    }
}

#[test]
fn stars_stay_where_they_belong() {
    for (pattern, image, allows) in [
        ("r.example/**", "r.example/a/b", true),
        ("r.example/a/**", "r.example/a", false),
        ("r.example/**/c", "r.example/a/b/c", true),
        ("r.example/**/c", "r.example/c", false),
        ("*.example/a", "x.y.example/a", false),
        ("r.example/a*", "r.example/a/b", false),
        ("docker.io/library/*", "redis", true),
        ("**/redis", "redis", true),
        ("r.example/a:*", &format!("r.example/a@{}", digest()), false),
        ("r.example/a@*", "r.example/a:1", false),
    ] {
        let allowed = ImagePattern::try_from(pattern.to_owned()).unwrap().allows(&Image::parse(image).unwrap());
        assert_eq!(allowed, allows, "{pattern} on {image}");
    }
}

#[test]
fn a_pattern_from_another_tool_gets_the_form_to_write() {
    for (written, form) in [
        ("r.example:5000", "r.example:5000/**"),
        ("r.example/team/", "r.example/team/**"),
        ("oci://r.example", "r.example/**"),
        ("*", "**"),
    ] {
        let error = ImagePattern::try_from(written.to_owned()).unwrap_err();
        assert!(error.contains(&format!("write \"{form}\"")), "{error}");
    }
}
