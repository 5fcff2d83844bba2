name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    name: JDK ${{ matrix.java }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The release guard builds an earlier commit.
          fetch-depth: 0

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven

      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      # The same versions as in .ci/run.
      - name: Install a control plane
        run: |
          micromamba create -q -y -p "$RUNNER_TEMP/kubernetes" -c conda-forge \
            kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
          echo "KUBEBUILDER_ASSETS=$RUNNER_TEMP/kubernetes/bin" >>"$GITHUB_ENV"

      # GitHub sets CI, so a test that finds no control plane fails instead of being skipped.
      - name: Test
        run: mvn -B -ntp verify

      - name: Compare with the last release
        run: release-guard/run

      - name: Test on fabric8 7
        run: .ci/fabric8-7

      - name: Check that the build changed no file
        run: |
          git status --short
          test -z "$(git status --porcelain)"
