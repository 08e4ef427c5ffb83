name: osimlint
description: Finds real words written in place of their look-alikes.

inputs:
  paths:
    description: Files and folders to check, one a line.
    default: "."
  turkish:
    description: Whether to install the Turkish pack too.
    default: "false"
  fail:
    description: Whether findings fail the job. Errors always do.
    default: "true"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.14"
        update-environment: false

    - id: source
      name: Name this version of osimlint
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find pyproject.toml models/*/manifest.json server -type f | sort | xargs cat | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"

    - id: install
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/osimlint
        key: osimlint-install-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ inputs.turkish }}-${{ steps.source.outputs.digest }}

    - name: Install osimlint
      if: steps.install.outputs.cache-hit != 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        TURKISH: ${{ inputs.turkish }}
      run: |
        packages=("$GITHUB_ACTION_PATH")
        if [[ $TURKISH == true ]]; then packages+=("$GITHUB_ACTION_PATH/models/tr"); fi
        "$PYTHON" -m venv "$RUNNER_TEMP/osimlint"
        "$RUNNER_TEMP/osimlint/bin/pip" install --quiet "${packages[@]}"

    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/osimlint-results
        key: osimlint-results-${{ steps.source.outputs.digest }}-${{ github.sha }}
        restore-keys: osimlint-results-${{ steps.source.outputs.digest }}-

    - name: Check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        FAIL: ${{ inputs.fail }}
      run: |
        arguments=(--format github)
        if [[ $FAIL == false ]]; then arguments+=(--exit-zero); fi
        arguments+=(--)
        while read -r path; do
          if [[ -n $path ]]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        XDG_CACHE_HOME=$RUNNER_TEMP/osimlint-results "$RUNNER_TEMP/osimlint/bin/osimlint" check "${arguments[@]}"
