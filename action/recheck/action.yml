name: Muster recheck
description: Runs the checks of every delivered unit again, in the sandbox. For a job that cannot sign.
inputs:
  trust-config:
    description: Obey the repository's muster.yaml in all things, its copy, env and sandbox keys included.
    default: "false"
outputs:
  rechecked:
    description: What was rechecked, for the attest job. Empty unless every unit agreed.
    value: ${{ steps.recheck.outputs.rechecked }}
runs:
  using: composite
  steps:
    - name: Build Muster
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/../install.sh"
    - name: Install the sandbox
      if: runner.environment == 'github-hosted' && runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap
        sudo sysctl -e -w kernel.apparmor_restrict_unprivileged_userns=0
    - name: Recheck
      id: recheck
      shell: bash
      env:
        TRUST: ${{ inputs.trust-config == 'true' && '--trust-config' || '' }}
      run: node "$GITHUB_ACTION_PATH/../../dist/muster.js" action recheck ${TRUST:+"$TRUST"}
