# What the first `make` installs into .env/driver: the software Vulkan driver that draws sketches where there is no GPU.
# It stands apart because its LLVM needs a newer libxml2 than IfcOpenShell allows.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesa-lavapipe=26.2.3
