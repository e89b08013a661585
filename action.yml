name: preapply
description: Checks what a repository deploys to Kubernetes, and puts preapply on the PATH for later steps.
branding: { icon: check-circle, color: blue }

inputs:
  path:
    description: The folder to validate. Make it empty to only install preapply.
    default: .
  against:
    description: A git revision. Each object is then checked as an update of its version in that revision.
    default: ''

runs:
  using: composite
  steps:
    - name: Install preapply
      shell: bash
      run: |
        npm ci --prefix "$GITHUB_ACTION_PATH" --no-audit --no-fund
        mkdir -p "$RUNNER_TEMP/preapply"
        ln -sf "$GITHUB_ACTION_PATH/dist/bin/preapply.cjs" "$RUNNER_TEMP/preapply/preapply"
        echo "$RUNNER_TEMP/preapply" >> "$GITHUB_PATH"
    - name: Validate
      if: inputs.path != ''
      shell: bash
      # Through the environment, so that the shell never reads an input as code.
      env:
        TARGET: ${{ inputs.path }}
        AGAINST: ${{ inputs.against }}
      run: preapply validate --format github ${AGAINST:+"--against=$AGAINST"} -- "$TARGET"
