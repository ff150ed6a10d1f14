//! `make release` against a local registry, and an install from what it made alone.

use anyhow::{Result, ensure};
use deputy_testbed::policy_server::{Options, PolicyServer};
use deputy_testbed::{guide, repository};
use serde_json::json;

use crate::live::{pod, with_running_workloads};
use crate::rig::DEVELOPER;

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// Only what was downloaded is on PATH as `deputy`, and the chart is the registry's.
const AS_A_USER: &str = r#"export PATH=$PWD/bin:$PATH CHART=oci://$REGISTRY/charts/deputy
    eval "checked_$(declare -f helm)"
    helm() { checked_helm "$@" --plain-http | sed '/^Pulled:/d; /^Digest:/d'; }"#;

#[test]
#[ignore = "builds for two architectures, and needs policy-server: make release-test"]
fn a_release_installs_from_its_artifacts_alone() -> Result<()> {
    let mut rig = with_running_workloads()?;
    let root = repository("");
    let script = format!(
        r#"export COSIGN_PASSWORD= COSIGN_KEY=$PWD/cosign.key PLAIN_HTTP=1
        cosign generate-key-pair
        make --directory {root} release REGISTRY=$REGISTRY DOWNLOADS=file://$PWD/downloads
        cp -r {root}/dist/release downloads
        {root}/scripts/install file://$PWD/downloads bin"#,
        root = root.display()
    );
    rig.said(&script, 0)?;

    for (_, download) in deputy_e2e_tests::blocks("sh release")? {
        rig.said(&format!("DOWNLOADS=file://$PWD/downloads\n{download}"), 0)?;
    }

    let checks = r#"(cd downloads && sha256sum --check SHA256SUMS)
        test "$(wc -l < downloads/references.txt)" = 14
        while read -r reference; do
            flags="--key cosign.pub --insecure-ignore-tlog --allow-http-registry --new-bundle-format=false"
            cosign verify $flags "$reference" > /dev/null
            cosign verify-attestation $flags --type spdxjson "$reference" > /dev/null
        done < downloads/references.txt
        for platform in amd64 arm64; do
            crane --insecure config --platform linux/$platform $REGISTRY/deputy-cli:$TAG | grep '"User":"65532:65532"'
            mkdir $platform && crane --insecure export --platform linux/$platform $REGISTRY/deputy-cli:$TAG - | tar x -C $platform
            if readelf --program-headers $platform/deputy | grep INTERP; then exit 1; fi
        done
        amd64/deputy --version && qemu-aarch64 arm64/deputy --version
        helm template deputy oci://$REGISTRY/charts/deputy --plain-http --set presets.argo.enabled=true | grep "$REGISTRY/deputy:$TAG""#;
    rig.said(&format!("TAG={TAG}\n{checks}"), 0)?;

    for step in guide::steps()? {
        let guide::Step::Run { script, .. } = step else { continue };
        rig.said(
            &format!("{AS_A_USER}\n{}", script.replace("deputy wait", "true").replace("deputy audit --live", "true")),
            0,
        )?;
    }
    rig.said("kubectl create clusterrolebinding dev --clusterrole=cluster-admin --user=dev", 0)?;
    rig.reconcile()?;
    rig.create(DEVELOPER, &pod("shop", "good", "registry.example.com/shop/web:9", None))?.accepted()?;
    rig.create(DEVELOPER, &pod("shop", "bad", "docker.io/someone/tool", None))?.denied("someone/tool")?;

    let key = rig.said("cat cosign.pub", 0)?;
    let verification = json!({"apiVersion": "v1", "allOf": [{"kind": "pubKey", "key": key}]});
    // A trust root needs an authority, though a key's signature doesn't use it.
    let chain = json!({"certificates": [{"rawBytes": rig.said("openssl x509 -in tls.crt -outform der | openssl base64 -A", 0)?}]});
    let trust = json!({"trustedRoot": {"certificateAuthorities": [{"certChain": chain, "validFor": {"start": "2020-01-01T00:00:00Z"}}]}});
    let options = Options {
        insecure_registry: Some(rig.registry.host.clone()),
        verification: Some([verification, trust]),
        ..Options::default()
    };
    let policies = json!({"own": {"module": format!("registry://{}/secret-scope:{TAG}", rig.registry.modules()), "settings": {"allow": []}}});
    PolicyServer::start(&policies, &options)?;
    rig.said(&format!("crane --insecure copy $REGISTRY/image-allowlist:{TAG} $REGISTRY/secret-scope:{TAG}"), 0)?;
    let refusal = PolicyServer::start(&policies, &options).err().map(|error| format!("{error:#}")).unwrap_or_default();
    ensure!(refusal.contains("cannot be verified"), "a swapped module got {refusal:?}");
    Ok(())
}
