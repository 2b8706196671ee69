# Set the repository variable SQUALL_DEB_URL to the URL of squall's Debian package.
name: squall
on: pull_request
permissions:
  contents: read
env:
  SQUALL_DEB_URL: ${{ vars.SQUALL_DEB_URL }}
jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - run: |
          apt-get update -qq && apt-get install -qq curl git git-lfs
          curl -fsSL "$SQUALL_DEB_URL" -o /tmp/squall.deb && apt-get install -qq /tmp/squall.deb
      - uses: actions/checkout@v4
        with:
          lfs: true
      # The merge job determines the result.
      - run: squall test suite.json --shard ${{ matrix.index }}/${{ strategy.job-total }} --report part || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.index }}
          path: part
  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: |
          apt-get update -qq && apt-get install -qq curl
          curl -fsSL "$SQUALL_DEB_URL" -o /tmp/squall.deb && apt-get install -qq /tmp/squall.deb
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - run: squall merge shard-* --report squall-report
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: squall-report
          path: squall-report
