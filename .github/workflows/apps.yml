# Publishing a release attaches the apps to it. Started by hand, this only builds and tries them.
name: Apps

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An app needs a C library as new as the one that it was built with.
          - system: ubuntu-24.04
            name: linux
            program: dist/deckmaker/deckmaker
            pack: tar -czf deckmaker-linux.tar.gz deckmaker
          - system: windows-latest
            name: windows
            program: dist/deckmaker/deckmaker.exe
            pack: python -m zipfile -c deckmaker-windows.zip deckmaker
          - system: macos-latest
            name: macos
            program: dist/deckmaker.app/Contents/MacOS/deckmaker
            pack: ditto -c -k --keepParent deckmaker.app deckmaker-macos.zip
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install ".[app]"
      - run: pyinstaller app/deckmaker.spec
      - run: playwright install --with-deps chromium
      - run: python app/smoke.py ${{ matrix.program }}
      - run: ${{ matrix.pack }}
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/deckmaker-${{ matrix.name }}.*
          if-no-files-found: error

  # One system's failure does not hold back the others' apps.
  attach:
    if: ${{ github.event_name == 'release' && !cancelled() }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release upload "$TAG" deckmaker-* --clobber
        env:
          TAG: ${{ github.event.release.tag_name }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
