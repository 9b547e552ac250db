# What gazemap builds and runs with. ./run creates it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0
  - gxx=15.3
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - pkg-config=0.29
  - libtorch=2.10=cpu*
  - onnxruntime-cpp=1.24=*cpu*
  - onnx=1.21
  - libopencv=4.13
  - ffmpeg=8.1=lgpl* # the default build is GPL
  - dlib-cpp=20.0
  - face_recognition_models=0.3 # holds dlib's weight files
  - qt6-main=6.11
  - qt6-multimedia=6.11
  - libgl-devel=1.7
  - cli11=2.7
  - nlohmann_json=3.12
  - spdlog=1.17
  - liblsl=1.17
  - zlib=1.3
  - libxcb=1.17
  - tinyobjloader=2.0.0rc13
  - gtest=1.17
