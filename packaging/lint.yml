# What ./run lint needs on top of the build environment.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang=22.1 # holds the built-in headers that clang-tidy reads
  - python=3.14
