//! Reads and writes one object at a time, by its path.

use deputy_manifests::{CLUSTER, Problem};
use http::Request;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Live, PAGE_ANSWER, Refusal};

fn problem(path: &str, cause: impl std::fmt::Display) -> Problem {
    Problem { file: CLUSTER.into(), line: 0, message: format!("{path}: {cause}") }
}

fn refused(path: &str, refusal: Refusal) -> Problem {
    match refusal {
        Refusal::NotServed => {
            problem(path, "the cluster lacks its CRD; install that, or choose the other --report-kind")
        }
        Refusal::Forbidden => problem(path, "this user may not read and write it"),
        Refusal::Other(cause) => problem(path, cause),
    }
}

impl Live {
    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, Problem> {
        match self.send(Request::get(path).body(Vec::new()), PAGE_ANSWER) {
            Ok(text) => serde_json::from_str(&text).map(Some).map_err(|cause| problem(path, cause)),
            Err(Refusal::NotServed) => Ok(None),
            Err(refusal) => Err(refused(path, refusal)),
        }
    }

    /// By server-side apply, so that a role can keep even its creation to one name.
    pub fn apply(&self, path: &str, object: &impl Serialize) -> Result<(), Problem> {
        let body = serde_json::to_vec(object).map_err(|cause| problem(path, cause))?;
        let request = Request::patch(format!("{path}?fieldManager=deputy&force=true"));
        let request = request.header("Content-Type", "application/apply-patch+yaml").body(body);
        self.send(request, PAGE_ANSWER).map(drop).map_err(|refusal| refused(path, refusal))
    }

    pub fn delete(&self, path: &str) -> Result<(), Problem> {
        self.send(Request::delete(path).body(Vec::new()), PAGE_ANSWER)
            .map(drop)
            .map_err(|refusal| refused(path, refusal))
    }
}
