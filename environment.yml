# What scripts/setup.mjs takes from conda-forge when a tool is not on PATH and micromamba is.
name: riprova
channels:
  - conda-forge
dependencies:
  - rust=1.96
  - rust-std-wasm32-unknown-unknown=1.96
  - binaryen
  - wasm-pack
  - firefox
  - geckodriver
  - powershell
  - postgresql
