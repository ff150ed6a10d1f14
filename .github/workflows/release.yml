name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write
  # For keyless signing.
  id-token: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: kubewarden/github-actions/kwctl-installer@v7.0.1
      - uses: oras-project/setup-oras@v1
      - uses: sigstore/cosign-installer@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - name: Check that the tag is the version
        run: grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

      - name: Build and test
        run: make test e2e-kwctl dist

      - uses: anchore/sbom-action@v0
        with:
          file: Cargo.lock
          format: spdx-json
          output-file: dist/sbom.spdx.json
          upload-artifact: false
          upload-release-assets: false

      - name: Push, sign and attach the SBOM
        shell: bash
        run: |
          scripts/push "ghcr.io/${GITHUB_REPOSITORY,,}" "$GITHUB_REF_NAME" | tee references
          while read -r reference; do
            cosign sign --yes "$reference"
            cosign attest --yes --type spdxjson --predicate dist/sbom.spdx.json "$reference"
          done <references

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          helm package chart --destination dist
          gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
