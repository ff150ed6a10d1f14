name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  kubewarden:
    runs-on: ubuntu-24.04
    env:
      VERSION: v1.36.0-beta.1
    steps:
      - name: Download the released kwctl and policy-server
        run: |
          gh release download "$VERSION" --repo kubewarden/adm-controller --pattern kwctl-linux-x86_64.zip
          unzip -p kwctl-linux-x86_64.zip kwctl-linux-x86_64 > kwctl
          docker cp "$(docker create "ghcr.io/kubewarden/adm-controller/policy-server:$VERSION"):/policy-server" .
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-artifact@v4
        with:
          name: kubewarden
          path: |
            kwctl
            policy-server

  check:
    needs: kubewarden
    runs-on: ubuntu-24.04
    # Debian has chromium and docker-registry as plain packages.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/download-artifact@v4
        with:
          name: kubewarden
          path: /usr/local/bin
      - run: chmod +x /usr/local/bin/kwctl /usr/local/bin/policy-server
      - run: .ci/run
