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
      - uses: mamba-org/setup-micromamba@v2
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - name: Check that the tag is the version
        run: grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

      - name: Test, build, push and sign
        run: >-
          make test release REGISTRY="ghcr.io/${GITHUB_REPOSITORY,,}"
          DOWNLOADS="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/release/*

  other-systems:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-15, target: universal-apple-darwin}
          - {os: windows-2025, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: deputy
          package: deputy-cli
          target: ${{ matrix.target }}
          archive: $bin-$tag-$target
          include: LICENSE
          checksum: sha256
          locked: true
          token: ${{ github.token }}
