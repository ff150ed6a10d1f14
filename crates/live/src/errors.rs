//! Words the client's errors. Its own texts quote a kubeconfig's lines, and a login program's env, args and output.

use std::error::Error;

use deputy_patterns::credentials;
use kube::client::AuthError;
use kube::config::KubeconfigError;

/// The outermost error says what failed, and the innermost why.
pub fn describe(error: &(dyn Error + 'static)) -> String {
    let mut root = error;
    for cause in std::iter::successors(Some(error), |&error| error.source()) {
        if let Some(own) = cause.downcast_ref().map(of_login).or_else(|| of_kubeconfig(cause.downcast_ref()?)) {
            return own;
        }
        root = cause;
    }
    let (own, root) = (error.to_string(), root.to_string());
    credentials::mask_text(&if own.contains(&root) { own } else { format!("{own}: {root}") })
}

fn of_login(error: &AuthError) -> String {
    let cause = match error {
        AuthError::AuthExecRun { status, .. } => format!("the kubeconfig's login program ended with {status}"),
        AuthError::AuthExecStart(cause) => format!("the kubeconfig's login program can't be started: {cause}"),
        AuthError::AuthExecParse(_) | AuthError::ExecPluginFailed | AuthError::MalformedTokenExpirationDate(_) => {
            "the kubeconfig's login program printed no ExecCredential".into()
        }
        AuthError::InvalidBearerToken(_) | AuthError::InvalidBasicAuth(_) => {
            "the credential has a character that HTTP doesn't take".into()
        }
        _ => "the kubeconfig's user can't be used".into(),
    };
    format!("the login failed: {cause}; `kubectl version` may say more")
}

fn of_kubeconfig(error: &KubeconfigError) -> Option<String> {
    let part = match error {
        KubeconfigError::Parse(cause) => {
            let line = cause.location().map(|place| format!(" at line {}", place.line())).unwrap_or_default();
            return Some(format!("it has a mistake{line}"));
        }
        // One can paste a key where its path belongs.
        KubeconfigError::LoadClientKey(_) => "client key",
        KubeconfigError::LoadClientCertificate(_) => "client certificate",
        _ => return None,
    };
    Some(format!("its {part} is neither a file that can be read nor base64"))
}
