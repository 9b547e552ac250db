include(cmake/core-dependencies.cmake)
find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX) # Optional
