name: Tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      # The tests compare files byte for byte, and Git on Windows would change their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py pytest -m "slow or not slow" -n auto

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: sed 's/>=/==/' grader/requirements.txt grader/staff/requirements.txt reference/requirements.txt > "$RUNNER_TEMP/lowest.txt"
      - run: pip install --constraint "$RUNNER_TEMP/lowest.txt" --editable ".[dev]"
      - run: python -m pytest -n auto

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py ruff check .
      - run: python run.py ruff format --check .
      - run: python run.py mypy
      - run: .venv/bin/lint-imports
