name: replication

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Download the public datasets, build, and compare with the baseline
        run: ./run public check --config require_all=true
      - name: Test, with the downloads in place of a mirror
        run: CONFLEARN_SHARED=$PWD ./run test
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: |
            results/report.html
            results/replication.tsv
