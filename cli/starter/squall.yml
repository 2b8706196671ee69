# Renders the suite on each pull request, and fails if an image differs from its golden.
name: squall
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
env:
  SUITE: "suite.json"
  # Set variables under Settings, Secrets and variables, Actions, Variables: either the URL of squall's archive,
  # or the URL of its repository, with a tag or a commit to build.
  SQUALL_ARCHIVE_URL: ${{ vars.SQUALL_ARCHIVE_URL }}
  SQUALL_GIT_URL: ${{ vars.SQUALL_GIT_URL }}
  SQUALL_REF: ${{ vars.SQUALL_REF || 'main' }}
defaults:
  run:
    shell: bash
jobs:
  goldens:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - name: Download squall
        if: ${{ env.SQUALL_ARCHIVE_URL }}
        run: curl --fail --location --silent --show-error --output "$RUNNER_TEMP/squall.tar.gz" "$SQUALL_ARCHIVE_URL"
      - name: Fetch squall's source
        id: source
        if: ${{ !env.SQUALL_ARCHIVE_URL }}
        run: |
          git clone --quiet "${SQUALL_GIT_URL:?set this repository variable, or SQUALL_ARCHIVE_URL}" "$RUNNER_TEMP/source"
          git -C "$RUNNER_TEMP/source" checkout --quiet "$SQUALL_REF"
          echo "commit=$(git -C "$RUNNER_TEMP/source" rev-parse HEAD)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache/restore@v4
        id: cache
        if: ${{ !env.SQUALL_ARCHIVE_URL }}
        with:
          path: ${{ runner.temp }}/squall.tar.gz
          key: squall-${{ steps.source.outputs.commit }}
      - uses: mamba-org/setup-micromamba@v2
        if: ${{ !env.SQUALL_ARCHIVE_URL && steps.cache.outputs.cache-hit != 'true' }}
      - name: Build squall
        id: build
        if: ${{ !env.SQUALL_ARCHIVE_URL && steps.cache.outputs.cache-hit != 'true' }}
        run: '"$RUNNER_TEMP/source/tools/archive.py" --output "$RUNNER_TEMP/squall.tar.gz"'
      # Saved before the tests, so that a failing run does not build squall again.
      - uses: actions/cache/save@v4
        if: ${{ steps.build.outcome == 'success' }}
        with:
          path: ${{ runner.temp }}/squall.tar.gz
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Unpack squall
        run: |
          tar --extract --file "$RUNNER_TEMP/squall.tar.gz" --directory "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/squall/bin" >> "$GITHUB_PATH"
      - name: Test
        run: squall test "$SUITE" --report squall-report --junit squall-report/junit.xml
      - name: Summarize
        if: ${{ !cancelled() && hashFiles('squall-report/summary.md') != '' }}
        run: cat squall-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: squall-report
          path: squall-report
