name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements-dev.txt
      # On Linux, PyPI's PyTorch brings gigabytes of CUDA libraries.
      - name: Install a CPU build of PyTorch
        run: |
          python -m venv .venv
          python -m pip install uv
          uv pip install --python .venv --torch-backend cpu "$(grep '^torch==' requirements-dev.txt)"
      - run: .ci/run

  # These have not been run yet, so they do not hold up a change.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    continue-on-error: true
    timeout-minutes: 45
    env:
      OMP_NUM_THREADS: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements-dev.txt
      - run: python -m pip install --requirement requirements-dev.txt --editable ".[all]"
      - run: python -m pytest --quiet --numprocesses auto --dist loadgroup
