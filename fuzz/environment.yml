# What the first fuzz/run.sh installs into .env/fuzz. Apart from environment.yml, so that building needs none of it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - compiler-rt=22.1.0 # libFuzzer and the sanitizers
  - llvm-tools=22.1.0 # llvm-symbolizer
  - llvm-openmp=23.1.3
  - cmake=4.4.4
  - ninja=1.13.2
  - pkg-config=0.29.2
  - jansson=2.15.0
  - libutf8proc=2.11.3
  - xxhash=0.8.3
  - cmocka=2.0.1
  # For the targets 3mf, rewrite and usdc. Only assimp's headers are used.
  - libzip=1.12.1
  - lz4-c=1.10.0
  - zlib=1.3.2
  - expat=2.8.5
  - assimp=6.0.5
