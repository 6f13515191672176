# Umpire's dependencies from conda-forge, at their current versions. docs/install.md shows its use.
name: umpire
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The program
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - geos
  - libopencv
  - ffmpeg
  - libheif
  - libjpeg-turbo
  - libpng
  - libwebp
  - libexif
  - ceres-solver
  - pango
  - cairo
  - fontconfig
  - imgui
  - glfw
  - libgl-devel
  - libvulkan-headers
  - libvulkan-loader
  - sdl2
  - yaml-cpp
  - nlohmann_json
  - libsqlite
  - libzip
  - pugixml
  - libutf8proc
  - icu
  # Named by the pkg-config files of the libraries above
  - expat
  - freetype
  - glib
  - harfbuzz
  - liblzma-devel
  - xorg-xorgproto
  - zlib
  # The tests
  - gtest
  - gmock
  - benchmark
  - rapidcheck
  - mediamtx
  - poppler
  - python
  - pyyaml
  - jsonschema
