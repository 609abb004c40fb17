# What the first `make` installs into .env/web: the C compiler that makes the Studio's WebAssembly.
# It stands apart because its LLVM needs a newer libxml2 than IfcOpenShell allows.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - zig=0.15.2
