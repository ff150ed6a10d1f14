//! A stand-in for an API server or an OIDC issuer, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

pub struct Asked {
    /// With its query.
    pub path: String,
    pub token: String,
    pub body: String,
    /// The server's own, with its scheme.
    pub address: String,
}

/// Serves until the tests end, and returns its address.
pub fn serve(answer: impl Fn(&Asked) -> (u16, Value) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let own = address.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut reader = BufReader::new(&stream);
            let head: Vec<_> =
                reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
            let mut body = String::new();
            reader.take(header("content-length: ").parse().unwrap_or(0)).read_to_string(&mut body).unwrap();
            let path = head[0].split(' ').nth(1).unwrap().into();
            let (status, body) =
                answer(&Asked { path, token: header("authorization: Bearer ").into(), body, address: own.clone() });
            let body = body.to_string();
            write!(stream, "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                .unwrap();
        }
    });
    address
}

pub fn refusal(code: u16) -> (u16, Value) {
    (code, json!({"kind": "Status", "status": "Failure", "code": code}))
}

/// The objects that a path lists.
pub fn list(objects: &[Value], path: &str) -> (u16, Value) {
    let path = path.split('?').next().unwrap();
    let is_listed = |object: &&Value| {
        let kind = object["kind"].as_str().unwrap();
        let is_here = !path.contains("/namespaces/")
            || path.contains(&format!("/namespaces/{}/", object["metadata"]["namespace"].as_str().unwrap_or("-")));
        is_here && path.ends_with(&format!("/{}", deputy_manifests::catalog::guess_plural(kind)))
    };
    (
        200,
        json!({"apiVersion": "v1", "kind": "List", "metadata": {}, "items": objects.iter().filter(is_listed).collect::<Vec<_>>()}),
    )
}

/// Its context's namespace is `shop`.
pub fn kubeconfig(server: &str, user: Value) -> String {
    json!({
        "current-context": "a",
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a", "namespace": "shop"}}],
        "clusters": [{"name": "a", "cluster": {"server": server}}],
        "users": [{"name": "a", "user": user}],
    })
    .to_string()
}
