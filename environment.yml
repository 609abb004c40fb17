# What the first `make` installs into .env/build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=14.4.0
  - gxx=14.4.0
  - cmake=4.4.3
  - ninja=1.13.2
  - pkg-config=0.29.2
  - jansson=2.15.0
  - libutf8proc=2.11.3
  - xxhash=0.8.3
  # For the modules, which load when a file needs them. meshoptimizer is also the baseline of `make bench`.
  - draco=1.5.7
  - meshoptimizer=1.0.1
  - assimp=6.0.5
  - libcurl=8.21.0
  - libmicrohttpd=1.0.10
  - libzip=1.12.1
  - lz4-c=1.10.0
  - expat=2.8.5
  - occt=7.9.1=novtk_*
  # The package of 0.8.4 lacks the library of its Open CASCADE kernel. This one limits occt, cmake and nodejs.
  - ifcopenshell=0.8.3.post1
  - eigen=3.4.0
  # For sketches
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.357.0
  - sdl3=3.2.24
  - freetype=2.14.3
  - harfbuzz=12.2.0
  - fribidi=1.0.17
  - fontconfig=2.18.3
  - font-ttf-dejavu=2.37
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
  - openexr=3.4.15
  - giflib=6.1.3
  - zlib=1.3.2
  # For the toolbox: polygons, print profiles and gain maps
  - geos=3.14.1
  - lcms2=2.19.1
  - libavif=1.4.1
  # For physics and its snapshots
  - bullet-cpp=3.25
  - zstd=1.5.7
  # For PDF, and a baseline of `make bench`
  - cairo=1.18.4
  # For the tests
  - cmocka=2.0.1
  - nodejs=24.13.0
