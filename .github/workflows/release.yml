# Builds and tries the wheels and the sdist. A version tag also puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    name: Wheel for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # One abi3 wheel serves CPython 3.10 and later. Python for Windows on ARM is newer than that.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, python: "3.10" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, python: "3.10" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, python: "3.10" }
          - { runner: macos-15, target: aarch64-apple-darwin, python: "3.10" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, python: "3.10" }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, python: "3.13" }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Run the demo, and check that saved games and seeds mean the same here
        run: |
          python -m pip install dist/*.whl pytest
          cardcore demo
          python -m pytest tests/test_format_1.py tests/test_seeds.py
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Build from the sdist, and run the demo
        run: |
          python -m pip install dist/*.tar.gz
          cardcore demo
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [wheel, sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Check that the tag names the version that was built
        run: ls "dist/cardcore-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
