# What the first `make lint` installs into .env/lint. Apart from environment.yml, so that building needs none of it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0 # The compiler's own headers.
  - llvm-openmp=23.1.3 # omp.h
  - shellcheck=0.11.0
  - flake8=7.3.0
  - biome=2.4.10
