# Copy to .github/workflows/muster.yml. For OWNER/muster and COMMIT, put where you keep Muster and a commit of it.
name: Muster
on:
  push:
    branches: [main]
permissions: {}
concurrency: muster

jobs:
  recheck:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      rechecked: ${{ steps.muster.outputs.rechecked }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # Install here the tools that your setup and checks need.
      - id: muster
        uses: OWNER/muster/action/recheck@COMMIT

  attest:
    needs: recheck
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      attestations: write
      actions: read # Only for the anchor.
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/muster/action/attest@COMMIT
        with:
          rechecked: ${{ needs.recheck.outputs.rechecked }}
          anchor: false
