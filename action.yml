name: Install Deputy
description: Puts a released deputy command on the PATH of a Linux job
inputs:
  downloads:
    description: The address of a release's files. By default, that of the tag that this action is used at.
    required: false
runs:
  using: composite
  steps:
    - shell: bash
      env:
        DOWNLOADS: ${{ inputs.downloads }}
        REPOSITORY: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/install" "${DOWNLOADS:-$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$TAG}" "$RUNNER_TEMP/deputy"
        echo "$RUNNER_TEMP/deputy" >>"$GITHUB_PATH"
