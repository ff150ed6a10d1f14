use deputy_yaml::{Converted, Error, Limits};

fn convert(text: &str) -> Result<Vec<Converted>, Error> {
    deputy_yaml::documents(text, Limits { depth: 8, alias_bytes: 100 }).collect()
}

#[test]
fn scalars_have_the_types_that_go_gives_them() {
    let json = &convert("[yes, Off, 'yes', ~, 12, v1.2, !!str 1, \"a\\tb\"]").unwrap()[0].json;
    assert_eq!(json.replace("\\u0009", "\\t"), r#"[true,false,"yes",null,12,"v1.2","1","a\tb"]"#);
}

#[test]
fn a_merge_key_stands_where_it_is_written() {
    let json = &convert("a: &a {x: 1}\nb: {x: 0, <<: *a, z: 2}").unwrap()[0].json;
    assert_eq!(json, r#"{"a":{"x":1},"b":{"x":0,"x":1,"z":2}}"#);
}

#[test]
fn each_value_and_key_has_its_line() {
    assert_eq!(convert("a: 1\n---\n\nb: c\n").unwrap()[1].lines, [4, 4, 4]);
}

#[test]
fn limits_and_faults_name_their_line() {
    let copies = format!("a: &a {}\nb: [*a, *a, *a]", "x".repeat(40));
    for (text, line, problem) in
        [("\na: [[[[[[[[1]]]]]]]]", 2, "limit of 8"), (&copies, 2, "limit of 100"), ("a: b\n c: d", 2, "")]
    {
        let error = convert(text).unwrap_err();
        assert!(error.line == line && error.problem.contains(problem), "{error}");
    }
}

#[test]
fn what_go_forgives_is_read() {
    for (text, json) in [
        ("a:\n  b: \"one\ntwo\"", r#"{"a":{"b":"one two"}}"#),
        ("a:\n  b: [\n1,\n]", r#"{"a":{"b":[1]}}"#),
        ("# A line separator ends this.\u{2028}a: |\n b", r#"{"a":"b"}"#),
    ] {
        assert_eq!(convert(text).unwrap()[0].json, json);
    }
}

#[test]
fn what_could_hide_a_value_is_refused() {
    assert_eq!(convert("a: 1\nb: !!binary cmVkaXM=").unwrap_err().line, 2);
    assert_eq!(convert("a: 1\n\0b: 2").unwrap_err().line, 2);
}
