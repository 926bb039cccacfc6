name: replication

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Lint, and check types and imports
        run: |
          ./run setup
          . .venv/bin/activate
          ruff check .
          ruff format --check .
          mypy
          lint-imports --no-cache
      - name: Download the public datasets, build, and compare with the baseline
        run: ./run public check --config require_all=true
      - name: Test, with the downloads in place of a mirror
        run: CONFLEARN_SHARED=$PWD ./run test --slow
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: report
          path: |
            results/report.html
            results/replication.tsv
