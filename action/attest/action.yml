name: Muster attest
description: Attests the verdict on the ledger that was rechecked. It runs none of the project's code.
inputs:
  rechecked:
    description: The output of the recheck job.
    required: true
  base:
    description: The one branch whose pushes are attested.
    default: ${{ github.event.repository.default_branch }}
  anchor:
    description: Refuse to sign unless the ledger has only grown since the last attested head.
    default: "false"
runs:
  using: composite
  steps:
    - name: Build Muster
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/../install.sh"
    - name: Make the verdict
      id: prepare
      shell: bash
      env:
        RECHECKED: ${{ inputs.rechecked }}
        BASE: ${{ inputs.base }}
        ANCHOR: ${{ inputs.anchor }}
        GH_TOKEN: ${{ github.token }}
      run: node "$GITHUB_ACTION_PATH/../../dist/muster.js" action prepare --rechecked="$RECHECKED" --base="$BASE" --anchor="$ANCHOR"
    - name: Attest
      id: attest
      uses: actions/attest@v4
      with:
        subject-path: |
          ${{ steps.prepare.outputs.folder }}/head.txt
          ${{ steps.prepare.outputs.folder }}/commit.txt
        predicate-type: ${{ steps.prepare.outputs.type }}
        predicate-path: ${{ steps.prepare.outputs.folder }}/verdict.json
    - name: Confirm that the verdict was attested
      if: always() && steps.prepare.outcome == 'success'
      shell: bash
      env:
        FOLDER: ${{ steps.prepare.outputs.folder }}
        BUNDLE: ${{ steps.attest.outputs.bundle-path }}
      run: node "$GITHUB_ACTION_PATH/../../dist/muster.js" action confirm --folder="$FOLDER" --bundle="$BUNDLE"
